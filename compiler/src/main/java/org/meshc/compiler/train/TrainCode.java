package org.meshc.compiler.train;

import org.meshc.grammar.source.Code;

/** What can be wrong with an experiment before any data are read. */
public enum TrainCode implements Code {
    BAD_SPLIT("""
            A split is [train, test] or [train, validation, test], given either as fractions that sum to at most 100%
            or as counts of rows. Where `test` names data of its own, the split divides only the rest: [train] or
            [train, validation]. Evolving with `cost = validation` needs validation rows. With folds(k), each part of
            `data` is the test set once, so folds cannot be combined with `test` or `readings`."""),
    UNTRAINABLE("""
            The circuit or bench lacks something that the experiment needs. Training a circuit needs a laser,
            encoders to carry the data, and detectors. Evolution needs free cells, from random(n) or `set … = free`.
            An encoder is passive, so the values that it is given must lie within [-1, 1]. This error also reports
            conflicting settings: priors and a logistic readout need classes, and a series is always a regression. A
            `rate` needs a modulator instead of the encoders, and one stream of numbers."""),
    NOTHING_TO_TRAIN("""
            `meshc train` runs a file's `train` block, and this file has none. Add one that names the circuit or bench
            and its data: train elm { data = table("iris.csv") }."""),
    SINGLE_WAVELENGTH("""
            An ensemble combines the readings of several wavelengths, and this laser has one. Give it a list, as in
            laser(linspace(1540 nm, 1550 nm, 8), power = 13 dBm)."""),
    REPEATED_WAVELENGTHS("""
            A quarter or more of the wavelengths give the same readings as an earlier one, apart from noise. If all
            paths have the same length, that happens at any spacing; use random(n, resonant = true) to change the
            lengths. With loops or unequal paths, it happens where wavelengths lie an integer number of free spectral
            ranges apart; `meshc check` lists those ranges."""),
    NO_MEMORY("""
            With a `rate`, only each row's newest value enters the circuit, and the circuit's impulse response must
            retain the earlier ones. Here almost all the light arrives within one symbol, so the only memory comes
            from the symbol edges and the detectors' limited bandwidth. A cell of the Smartlight takes 11 ps, so its
            loops suit rates of 10 GHz and more."""),
    DOUBTFUL_DATA("""
            The rows to predict differ from those of training: values are missing, a category is new, lines were left
            out, or values lie beyond the training range, where an encoder saturates. Every row still gets a
            prediction, but it is less reliable."""),

    SIGNS_LOST("""
            A detector sees the square of the field, so without unmodulated light to interfere with, the rows x and
            -x give the same readings. With a scale that includes both signs, different rows then become
            indistinguishable. Add a reference arm with encoder(n, references = 1), or scale to [0, 1].""");

    private final String explanation;

    TrainCode(String explanation) {
        this.explanation = explanation;
    }

    @Override
    public String explanation() {
        return explanation;
    }

    @Override
    public Severity severity() {
        return switch (this) {
            case SINGLE_WAVELENGTH, REPEATED_WAVELENGTHS, NO_MEMORY, DOUBTFUL_DATA, SIGNS_LOST -> Severity.WARNING;
            default -> Severity.ERROR;
        };
    }
}

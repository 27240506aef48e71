package org.meshc.compiler.design;

import org.meshc.grammar.source.Code;

/** What can be wrong with how a circuit is wired and set, or with what its light does. */
public enum CircuitCode implements Code {
    JOINED_TWICE("""
            A terminal is one end of one waveguide, so it can be connected only once. To split the light, use a
            coupler or a splitter. A port has two sides, and each takes one connection: the outer side is for a
            laser, a detector or the code that uses the component, and the inner side is for everything else."""),
    WIDTH_MISMATCH("""
            `a -> b` connects the terminals of two buses in pairs, so the buses must have the same width. Select
            terminals by index, as in c.out[0], or gather them in a list. An encoder is as wide as its features plus
            its references. A `set` likewise takes one state for all its cells, or exactly one for each."""),
    NOT_CONNECTED("""
            A laser, a detector, a stage or a port on a chip is declared but not connected. Connect it with ->, or
            remove it. A connection may end at a cell of the chip only if the program sets that cell."""),
    UNUSED_PORT("""
            Nothing inside the circuit is connected to this port, so its row and column of the transfer matrix are
            zero."""),
    BRANCHING_STAGES("""
            On a chip, an encoder or a random region is placed as part of one chain. It starts at one laser or at
            ports, each stage feeds all the inputs of the next in order, and the last ends at ports or at detectors.
            To branch, end the chain at ports, or set the cells by hand."""),
    SET_TWICE("""
            A cell or shifter can have only one state, but two statements set it. Remove it from one of them."""),
    UNUSABLE_PORT("""
            The chip has this port, but it has no fibre. The message lists the ports that can be used."""),
    DEAD_CELL("""
            The state of a dead cell is unknown, so it cannot be set, and no light may pass through it on the way
            from a laser to a detector. Route the light around it, or let the compiler find the path."""),
    RESONANT("""
            The circuit says `require feedforward`, but light can enter a closed path, which makes the readings vary
            strongly with wavelength and temperature. Open the loop by changing one of the cells that the message
            names. An encoder's unused light counts too."""),
    REQUIREMENT_FAILED("""
            The circuit misses a bound on one of its figures. The dynamic range and the loss come from the solved
            circuit of the first repeat, at the worst detector, so they need a laser and a detector. To improve them,
            use more laser power, fewer cells, fewer outputs or a lower noise floor."""),
    UNRESOLVED_BAND("""
            A figure is reported only if its whole band was evaluated, including every resonance. That takes about 50
            samples per free spectral range of the delays on the path, and a band may have at most 4,000,000 samples.
            A delay common to all paths, such as a fibre's, does not count. A line that is narrower than about 1 Hz
            cannot be resolved."""),
    VACUOUS_BOUND("""
            insertion_loss is the maximum loss in a band, so a single wavelength can meet a lower bound on it while
            the rest of the band passes freely. To block a whole band, bound its minimum loss: attenuation(band) >=
            30 dB. The same applies to an upper bound on attenuation or rejection."""),
    VACUOUS_GOAL("""
            This fit will put a narrow notch or peak somewhere in the band, and ignore the rest of it. For a whole band,
            maximize attenuation or rejection, or minimize insertion_loss."""),
    IDLE_IMPERFECTION("""
            Each argument of imperfect acts on one kind of part: imbalance on couplers and cells, phase on heaters, loss
            and crosstalk on cells, neff and temperature on parts with a length, and wavelength on lasers. This circuit
            has no such part, so its yield would ignore that error. The phase error of a plain waveguide is neff."""),
    NET_GAIN("""
            A loop has a round-trip gain above 1, so the circuit would lase and has no steady state. Simulated
            S-parameters are often slightly non-passive. Add the loop's real loss, for example with a waveguide, or
            make the file passive."""),
    UNTESTED_GAIN("""
            A part that is not passive lies in a group of coupled loops, and the group is too large to be tested for net
            gain at all 64 wavelengths. If a loop does have net gain, the circuit lases and the spectra are meaningless."""),
    UNANCHORED_INDEX("""
            An effective index is valid at one wavelength, by default 1550 nm. If the laser is more than 100 nm from
            that, give the wavelength with index_at. Otherwise every resonance would be wrong."""),
    ODD_WAVELENGTH("""
            A laser's wavelength is below 100 nm or above 100 um, which is nearly always a mistake in the unit, such
            as 1.55 nm or 1550 um. Indices are extrapolated from one wavelength, so the phases are unreliable that
            far away."""),
    DARK_DETECTOR("""
            No light reaches this detector, or less than its noise, so it reads only noise. Check the states of the
            cells on the path, and the laser's power."""),
    IDLE_ENCODER("""
            No light passes through this encoder on its way from a laser to a detector, so its feature changes no
            reading."""),
    ENCODER_LEAK("""
            An encoder sends the encoded field along its cross path and the unused light along its bar path. Here the
            unused light reaches a detector, or light passes through an encoder a second time. The simulation is
            still exact, but the readings are no longer a quadratic form of the inputs, and there is no mixing.npy.""");

    private final String explanation;

    CircuitCode(String explanation) {
        this.explanation = explanation;
    }

    @Override
    public String explanation() {
        return explanation;
    }

    @Override
    public Severity severity() {
        return switch (this) {
            case VACUOUS_GOAL, UNTESTED_GAIN, UNUSED_PORT, ODD_WAVELENGTH, DARK_DETECTOR, IDLE_ENCODER, ENCODER_LEAK ->
                Severity.WARNING;
            default -> Severity.ERROR;
        };
    }
}

package org.meshc.compiler.design;

import org.meshc.grammar.source.Code;

/** What can be wrong with how a circuit is wired and set, or with what its light does. */
public enum CircuitCode implements Code {
    JOINED_TWICE("""
            A terminal is one end of one waveguide, so it is joined at most once. To send light two ways, put a coupler
            or a splitter there. A port has two faces, and each takes one joint: the outer one is for a laser, a
            detector or the component's user, and the inner one for everything else."""),
    WIDTH_MISMATCH("""
            `a -> b` joins the terminals of two buses in pairs, so they must be equally wide. Pick terminals by index,
            as in c.out[0], or gather them in a list. An encoder is as wide as its features plus its references. A
            `set` likewise takes one state for all its cells, or exactly one for each."""),
    NOT_CONNECTED("""
            A laser, a detector, a stage or a port on a chip is declared but leads nowhere. Join it with ->, or remove it.
            A joint may end at a cell of the chip only if the program sets that cell."""),
    UNUSED_PORT("""
            Nothing inside the circuit is joined to this port, so its row and column of the transfer are zero."""),
    BRANCHING_STAGES("""
            On a chip, an encoder or a random region is placed as part of one chain. It starts at one laser or at ports,
            each stage feeds the whole of the next in order, and the last ends at ports or at detectors. To branch, end
            the chain at ports, or set the cells by hand."""),
    SET_TWICE("""
            A cell or shifter holds one state, and two statements give it one. Remove it from either."""),
    UNUSABLE_PORT("""
            The chip has this port, but no fibre reaches it. The message lists the ports that can be used."""),
    DEAD_CELL("""
            The state of a dead cell is unknown, so it cannot be set, and no light may pass through it on the way from a
            laser to a detector. Lead the light around it, or let the compiler find the path."""),
    RESONANT("""
            The circuit says `require feedforward`, but light can enter a closed path, which makes the readings swing
            with wavelength and temperature. Open the loop by changing one of the cells that the message names. An
            encoder's unused light counts too."""),
    REQUIREMENT_FAILED("""
            The circuit misses a bound on one of its figures. The dynamic range and the loss come from the solved
            circuit of the first repeat, at the worst detector, so they need a laser and a detector. More
            laser power, fewer cells, fewer outputs to share the light or a lower floor all help them."""),
    UNRESOLVED_BAND("""
            A figure is given only if its whole band was judged, with every resonance in it. That takes about 50 samples
            for each free spectral range of the delays on the path, and a band may have 4,000,000. A delay that all the
            light shares, such as a fibre's, does not count. A line that is narrower than about 1 Hz cannot be resolved."""),
    VACUOUS_BOUND("""
            insertion_loss is the greatest loss in a band, so a single wavelength can meet a lower bound on it while the
            rest of the band passes freely. To block a whole band, bound its least loss: attenuation(band) >= 30 dB.
            The same goes for an upper bound on attenuation or rejection."""),
    VACUOUS_GOAL("""
            This fit will put a narrow notch or peak somewhere in the band, and ignore the rest of it. For a whole band,
            maximize attenuation or rejection, or minimize insertion_loss."""),
    IDLE_IMPERFECTION("""
            Each argument of imperfect acts on one kind of part: imbalance on couplers and cells, phase on heaters, loss
            and crosstalk on cells, neff and temperature on parts with a length, and wavelength on lasers. This circuit
            has no such part, so its yield would ignore that error. The phase error of a plain waveguide is neff."""),
    NET_GAIN("""
            Light comes round a loop stronger than it set out, so the circuit would lase and has no steady state.
            Simulated S-parameters are often a little active. Give the loop its real loss, such as a waveguide's, or make
            the file passive."""),
    UNANCHORED_INDEX("""
            An effective index holds at one wavelength. Near 1550 nm that is taken for granted. A program whose laser is
            over 100 nm away must say it with index_at, or every resonance would be wrong."""),
    ODD_WAVELENGTH("""
            A laser's wavelength is below 100 nm or above 100 um, which is nearly always a slip in its unit, such as
            1.55 nm or 1550 um. Indices are extrapolated from one wavelength, so phases mean little that far away."""),
    DARK_DETECTOR("""
            No light reaches this detector, or less than its noise, so it reads only noise. Check the states of the
            cells on the way, and the laser's power."""),
    IDLE_ENCODER("""
            No light passes through this encoder on its way from a laser to a detector, so its feature changes no
            reading."""),
    ENCODER_LEAK("""
            An encoder sends f along its cross path and the rest of the light along its bar path. Here that rest reaches
            a detector, or light passes through an encoder a second time. The simulation is still exact, but the
            readings are no longer a quadratic form of the inputs, and there is no mixing.npy.""");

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
            case VACUOUS_GOAL, UNUSED_PORT, ODD_WAVELENGTH, DARK_DETECTOR, IDLE_ENCODER, ENCODER_LEAK ->
                Severity.WARNING;
            default -> Severity.ERROR;
        };
    }
}

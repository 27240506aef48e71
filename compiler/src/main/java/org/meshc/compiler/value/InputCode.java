package org.meshc.compiler.value;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.meshc.grammar.source.Code;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Location;
import org.meshc.runtime.io.InputException;

/** The codes under which the runtime's {@link InputException} is shown, one for each of its kinds. */
public enum InputCode implements Code {
    UNREADABLE_FILE("""
            A file is missing, cannot be opened, or is not in the format that it should be. A path in a program is
            relative to that program's folder; one on the command line is relative to the working directory."""),
    UNWRITABLE_FILE("""
            An output file cannot be written: the disk is full, the folder is read-only, or the name is that of a file
            which the run reads, which you changed, or which meshc did not write. Nothing in the folder has changed. Move
            that file, or choose another folder with -o."""),
    BAD_DATA("""
            A data file was opened but cannot be used as it is, or could be read in two ways. The message gives the
            line, the column and the fix."""),
    BAD_PART("""
            An S-parameter file is truncated or malformed, or holds something else, such as Z-parameters. meshc reads
            Touchstone 1 and 2, the N-port and nine-column formats of Lumerical INTERCONNECT, and gdsfactory's .npz.
            If the sign convention of a Touchstone file cannot be inferred from its phases, give `convention =`."""),
    OUTSIDE_DATA("""
            A part from a file is known only between that file's first and last frequency, and nothing is extrapolated.
            Keep lasers, sweeps and bands within the range that the message gives."""),
    BAD_MODEL("""
            The file is not a complete meshc model: it is truncated, was made by another program, or comes from a
            newer version of meshc. Train again, or upgrade."""),
    BAD_CALIBRATION("""
            The calibration table lacks a row, uses a channel twice, or cannot reach a wanted phase within a limit.
            Nothing is clipped or guessed, since a wrong voltage can destroy a heater."""),
    BAD_READINGS("""
            Measured readings do not match the frames that were exported for them. Export and measure again from the
            same program, data and seed. From `meshc calibrate` it can also mean that no setting of the declared chip
            explains the readings, as when the table has the wrong channels. From `meshc predict` it can mean that
            the device differs from its simulation by more than a gain at each detector; in that case, train on the
            device."""),
    CANNOT_TRAIN("""
            The data and the experiment are incompatible: for example, there are too few rows for the split, or more
            features than encoders. The message lists the possible fixes."""),
    CANNOT_EXPORT("""
            The chosen format cannot express this circuit, bench or model, or needs something that the program does
            not give. The message says which."""),
    CANNOT_DRIVE("""
            A waveform is a convolution of the modulated light with the circuit's response. That needs light which is
            modulated only once, a response that decays within about a million steps, and a drive that is sampled
            finely enough for the modulator. The small-signal response of --rf has none of these limits."""),
    NOT_ENOUGH_MEMORY("""
            The job needs more memory than this machine has. Use fewer rows, channels or cells, or a larger machine.""");

    private final String explanation;

    InputCode(String explanation) {
        this.explanation = explanation;
    }

    public static InputCode of(InputException.Kind kind) {
        return valueOf(kind.name());
    }

    /** Reads the file that an argument names. A fault is shown at its line in that file, or else at the argument. */
    public static <T> T read(Arguments call, Parameter<Path> file, Function<Path, T> reader) {
        try {
            return reader.apply(call.get(file));
        } catch (InputException fault) {
            throw fault.place().filter(place -> place.line() > 0).isPresent()
                    ? new CompileError(diagnose(fault, Location.of(call.spanOf(file))))
                    : new CompileError(of(fault.kind()), call.spanOf(file), call.get(file) + ": " + fault.getMessage());
        }
    }

    /** The fault as a diagnostic, at its own place or else at the one given. */
    public static Diagnostic diagnose(InputException fault, Location otherwise) {
        Location location = fault.place()
                .map(place -> new Location(place.file().toString(), place.line(), place.column(), null))
                .orElse(otherwise);
        return new Diagnostic(of(fault.kind()), String.valueOf(fault.getMessage()), location, "", List.of());
    }

    @Override
    public String explanation() {
        return explanation;
    }
}

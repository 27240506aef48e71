package org.meshc.compiler;

import java.nio.file.Path;
import java.util.Optional;
import org.meshc.compiler.design.CircuitDesign;
import org.meshc.grammar.source.Located;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.lab.drive.CalibrationReader;

/**
 * Which calibration table says how a chip's couplers came out.
 *
 * @param own whether the chip's own is taken, where no other is given
 */
public record TableChoice(Optional<Path> given, boolean own) {
    public static final TableChoice OWN = new TableChoice(Optional.empty(), true);

    /** Leaves every chip as it was designed. */
    public static final TableChoice NONE = new TableChoice(Optional.empty(), false);

    Optional<Calibration> read(CircuitDesign design) {
        Optional<Path> declared = design.options().calibration().map(Located::value);
        Chip chip = design.pinned().layout().chip();
        return given.or(() -> declared.filter(file -> own)).map(file -> CalibrationReader.read(file, chip));
    }
}

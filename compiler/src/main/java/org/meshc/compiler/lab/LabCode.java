package org.meshc.compiler.lab;

import org.meshc.grammar.source.Code;

/** What can be wrong with a measurement, or with the chip that it was made on. */
public enum LabCode implements Code {
    NOT_MEASURED("""
            Measured readings belong to the frames that `meshc export` wrote: one random region or embedding, and one
            split, which determines the scaling. Evolution and further repeats would need frames that were not
            measured. To repeat an experiment in the lab, export and measure again with another --seed."""),
    CLIPPED_READINGS("""
            These readings are at their detector's full scale, but the other readings imply that the power was
            higher. The calibration treats each as a lower bound, so they do not bias the table, but they add little
            information. Lower the laser's power, or choose a larger range of the detector."""),
    UNRESPONSIVE_HEATER("""
            Sweeping this heater changed the readings far less than its row of the table predicts. Its bond or its
            cable may be broken, or its channel may be wrong. The fitted table has no offsets for its cell; list that
            cell in the chip's `dead`, and the placer will avoid it."""),
    WIRING_CONTRADICTED("""
            The readings between these ports contradict the chip's declared wiring, although the other readings agree
            with it. Two fibres may be swapped, or the chip's declaration may number its ports differently from the
            hardware. These readings were given almost no weight in the calibration.""");

    private final String explanation;

    LabCode(String explanation) {
        this.explanation = explanation;
    }

    @Override
    public String explanation() {
        return explanation;
    }

    @Override
    public Severity severity() {
        return this == NOT_MEASURED ? Severity.ERROR : Severity.WARNING;
    }
}

package org.meshc.compiler.lab;

import org.meshc.grammar.source.Code;

/** What can be wrong with a measurement, or with the chip that it was made on. */
public enum LabCode implements Code {
    NOT_MEASURED("""
            Measured readings belong to the frames that `meshc export` wrote: one random region or embedding, and one
            split, from which the scaling comes. Evolution and further repeats would need frames that no device has
            shown. To repeat an experiment in the lab, export and measure again with another --seed."""),
    CLIPPED_READINGS("""
            These readings lie at their detector's full scale, where the other readings say that the power was higher. \
            The fit takes each as a lower bound, so they do not bias the table, but they add little to it. Lower the \
            laser's power, or choose a larger range of the detector."""),
    UNRESPONSIVE_HEATER("""
            Sweeping this heater changed the readings far less than its row of the table says that it should. Its bond \
            or its cable may be broken, or its channel may be wrong. The fitted table has no offsets for its cell; list \
            that cell in the chip's `dead`, and the placer will work round it."""),
    WIRING_CONTRADICTED("""
            The readings between these ports do not follow the chip's declared wiring, though the rest do. Two fibres may \
            be swapped, or the chip's declaration may number its ports differently from the hardware. These readings \
            were given next to no weight in the fit.""");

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

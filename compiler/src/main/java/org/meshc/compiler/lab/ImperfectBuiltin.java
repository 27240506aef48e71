package org.meshc.compiler.lab;

import java.util.List;
import java.util.Map;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.runtime.lab.drive.ThermalCoupling;
import org.meshc.runtime.lab.imperfect.Imperfections;

/** {@code imperfect(…)}, the value of a chip's {@code imperfections}. */
public final class ImperfectBuiltin {
    private static final Quantity NONE = Quantity.of(0);
    private static final Type<Double> SMALL_SHARE =
            Types.NUMBER.where(share -> share >= 0 && share <= 0.5, "from 0 to 50%");

    private static final Parameter<Double> IMBALANCE = Parameter.withDefault(
            "imbalance", SMALL_SHARE, NONE, "spread of each coupler's coupling ratio, also inside cells");
    private static final Parameter<Double> PHASE = Parameter.withDefault(
            "phase",
            Types.notNegative(Types.ANGLE),
            NONE,
            "spread of each heater's phase; on a bench, of each modulator or mask sample");
    private static final Parameter<Double> LOSS =
            Parameter.withDefault("loss", Types.LOSS, Unit.DB.times(0), "spread of each cell's loss");
    private static final Parameter<Double> NEFF = Parameter.withDefault(
            "neff",
            Types.NUMBER.where(spread -> spread >= 0 && spread <= 0.1, "from 0 to 0.1"),
            NONE,
            "spread of each waveguide's and cell's effective index");
    private static final Parameter<Double> CROSSTALK = Parameter.withDefault(
            "crosstalk", SMALL_SHARE, NONE, "fraction of a heater's phase that reaches its cell's other arm");
    private static final Parameter<Double> NEIGHBOUR = Parameter.withDefault(
            "neighbour_crosstalk", SMALL_SHARE, NONE, "fraction that reaches each heater of the connected parts");
    private static final Parameter<Double> TEMPERATURE = Parameter.withDefault(
            "temperature",
            Types.quantity(Unit.KELVIN).where(kelvin -> kelvin >= 0 && kelvin <= 100, "from 0 to 100 K"),
            Unit.KELVIN.times(0),
            "spread of the chip's drift between training and testing");
    private static final Parameter<Double> WAVELENGTH = Parameter.withDefault(
            "wavelength",
            Types.quantity(Unit.PICOMETRE).where(metres -> metres >= 0 && metres <= 1e-8, "from 0 to 10 nm"),
            Unit.PICOMETRE.times(0),
            "spread of the laser's drift between training and testing");
    private static final Parameter<Integer> CHIPS = Parameter.withDefault(
            "chips", Types.between(1, 100_000), Quantity.of(100), "number of Monte Carlo samples");

    public static final Builtin IMPERFECT = Builtin.declare(
                    "imperfect", "How real chips differ from the design. Each spread is a standard deviation.")
            .as(
                    List.of(
                            IMBALANCE,
                            PHASE,
                            LOSS,
                            CROSSTALK,
                            NEIGHBOUR,
                            TEMPERATURE,
                            WAVELENGTH,
                            CHIPS,
                            NEFF,
                            BenchImperfect.SHIFT,
                            BenchImperfect.POWER),
                    call -> BenchImperfect.forChipOrBench(
                            call,
                            new Opaque(
                                    "imperfections",
                                    "imperfect(…)",
                                    new Imperfections(
                                            call.get(IMBALANCE),
                                            call.get(PHASE),
                                            call.get(LOSS),
                                            call.get(NEFF),
                                            new ThermalCoupling(call.get(CROSSTALK), call.get(NEIGHBOUR), Map.of()),
                                            call.get(TEMPERATURE),
                                            call.get(WAVELENGTH),
                                            call.get(CHIPS)))));

    private ImperfectBuiltin() {}
}

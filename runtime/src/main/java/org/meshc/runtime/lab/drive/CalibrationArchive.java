package org.meshc.runtime.lab.drive;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.meshc.runtime.modelfile.archive.Archive;

/** A calibration in a saved model. Infinity stands for a value that the table left blank. */
public final class CalibrationArchive {
    private static final int FIELDS = 10;

    private CalibrationArchive() {}

    public static void save(Calibration calibration, Archive archive) {
        Collection<Actuator> actuators = calibration.actuators().values();
        archive.putInts("heaters", calibration.actuators().keySet())
                .putDoubles(
                        "rows",
                        actuators.stream()
                                .flatMapToDouble(CalibrationArchive::fields)
                                .toArray());
        putShares(archive, "couplers", "imbalances", calibration.imbalances());
        calibration
                .actuators()
                .forEach((heater, actuator) -> putShares(
                        archive,
                        "warmed" + heater,
                        "shares" + heater,
                        actuator.thermalCoupling().others()));
    }

    private static void putShares(Archive archive, String keys, String values, Map<Integer, Double> shares) {
        if (!shares.isEmpty()) {
            archive.putInts(keys, shares.keySet()).putDoubles(values, shares.values(), Double::doubleValue);
        }
    }

    private static DoubleStream fields(Actuator actuator) {
        Output output = actuator.output();
        return DoubleStream.of(
                output.channel(),
                output.ohms(),
                output.limitVolts(),
                output.limitAmperes(),
                output.fullScale(),
                output.bits(),
                actuator.offset().orElse(Double.POSITIVE_INFINITY),
                actuator.piWatts(),
                actuator.thermalCoupling().twin(),
                actuator.thermalCoupling().neighbour());
    }

    public static Calibration load(Archive archive, Heaters heaters, Path file) {
        int[] driven = archive.indices("heaters", heaters.count());
        double[] rows = archive.doubles("rows", FIELDS * driven.length);
        Map<Integer, Actuator> actuators = new HashMap<>();
        for (int index = 0; index < driven.length; index++) {
            double[] row = Arrays.copyOfRange(rows, FIELDS * index, FIELDS * (index + 1));
            actuators.put(
                    driven[index],
                    new Actuator(
                            new Output((int) row[0], row[1], row[2], row[3], row[4], (int) row[5]),
                            Double.isFinite(row[6]) ? OptionalDouble.of(row[6]) : OptionalDouble.empty(),
                            row[7],
                            new ThermalCoupling(
                                    row[8],
                                    row[9],
                                    shares(
                                            archive,
                                            "warmed" + driven[index],
                                            "shares" + driven[index],
                                            heaters.count()))));
        }
        return new Calibration(
                file,
                heaters,
                actuators,
                shares(archive, "couplers", "imbalances", new Couplers(heaters.wiring()).count()));
    }

    /** Pairs an array of indices below the count with one of values. Both may be absent. */
    private static Map<Integer, Double> shares(Archive archive, String keys, String values, int count) {
        if (!archive.has(keys)) {
            return Map.of();
        }
        int[] indices = archive.indices(keys, count);
        double[] shares = archive.doubles(values, indices.length);
        return IntStream.range(0, indices.length)
                .boxed()
                .collect(Collectors.toMap(index -> indices[index], index -> shares[index], Double::sum));
    }
}

package org.meshc.runtime.lab.calibrate;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.lab.drive.Actuator;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.lab.drive.Couplers;
import org.meshc.runtime.lab.drive.Heaters;
import org.meshc.runtime.lab.drive.ThermalCoupling;
import org.meshc.runtime.task.Progress;

/**
 * What the readings of a plan say about a chip.
 *
 * @param table the fitted table, without offsets for the parts that seem dead
 * @param misfit the typical residual beyond the detectors' noise, as a share of the power
 * @param isFound whether that is small enough for the table to be used
 * @param cellLossDb the loss of a cell beyond what the program declares
 * @param dead the heaters that do not respond
 * @param undetermined the heaters whose offsets can move, alone or together, without changing any power
 * @param unseen those among them that change no power at all, so that their power for π stays the table's
 * @param clipped by port, how many readings its detector has clipped
 * @param modelError the error of a phase, in radians, that the residuals beyond the detectors' noise allow
 * @param offsetErrors by heater, that error together with the standard error of its phase at mean power
 * @param imbalanceErrors by coupler, the standard error
 */
public record CalibrationFit(
        Calibration table,
        double misfit,
        boolean isFound,
        double twin,
        double neighbour,
        double cellLossDb,
        List<Integer> dead,
        List<Integer> undetermined,
        List<Integer> unseen,
        Map<Integer, Integer> clipped,
        double modelError,
        double[] offsetErrors,
        double[] imbalanceErrors,
        List<PathResidual> routes) {
    /** A value with a larger standard error is held by the prior, and not by the readings. */
    private static final double FREE = 0.15;

    /** With a larger misfit the fit has not found the chip. */
    private static final double MAX_MISFIT = 0.25;

    /**
     * What the model lacks is systematic, so more readings do not reduce it. A heater that is not linear errs at the ends
     * of its sweep, where the offset lies, by √5 times its rms error if the bend is quadratic, and √7 times if it is cubic.
     * The robust weights also understate that rms by up to a third.
     */
    private static final double PEAK_TO_RMS = 4;

    /** Fits the watts {@code [port][frame]}: first the couplings, then the common phases, then everything at once. */
    public static CalibrationFit fit(Rig rig, Calibration table, SweepPlan plan, double[][] watts, Progress progress) {
        MeasuredSweep sweep = MeasuredSweep.of(rig, table, plan, watts);
        return of(sweep, new BasinHopping(sweep, progress).run());
    }

    private static CalibrationFit of(MeasuredSweep sweep, CoherentFit result) {
        Estimate estimate = result.estimate;
        Calibration given = sweep.table();
        Heaters heaters = given.heaters();
        double[] errors = result.standardErrors;
        Function<Predicate<Integer>, List<Integer>> select =
                test -> given.actuators().keySet().stream().filter(test).toList();
        List<Integer> unseen = select.apply(heater -> errors[estimate.gain(heater)] > FREE);
        List<Integer> dead =
                select.apply(heater -> !unseen.contains(heater) && estimate.gainOf(heater) < Estimate.DEAD_GAIN);
        Set<Integer> deadParts = dead.stream().map(heaters::partOf).collect(Collectors.toSet());
        double[] meanPhases = estimate.crosstalk(given).apply(estimate.ownPhases(sweep.meanDrives()));
        Map<Integer, Actuator> fitted = new HashMap<>(given.actuators());
        fitted.replaceAll((heater, before) -> {
            if (deadParts.contains(heaters.partOf(heater))) {
                return new Actuator(
                        before.output(), OptionalDouble.empty(), before.piWatts(), before.thermalCoupling());
            }
            double offset = Phases.wrap(estimate.values()[estimate.phase(heater)] - meanPhases[heater]);
            double piWatts = before.piWatts() / (unseen.contains(heater) ? 1 : estimate.gainOf(heater));
            ThermalCoupling thermalCoupling = estimate.thermalCoupling(given, heater);
            thermalCoupling = new ThermalCoupling(
                    heaters.isOnCell(heater) ? thermalCoupling.twin() : 0,
                    thermalCoupling.neighbour(),
                    thermalCoupling.others());
            return new Actuator(before.output(), OptionalDouble.of(offset), piWatts, thermalCoupling);
        });
        Couplers couplers = given.couplers();
        Map<Integer, Double> imbalances = new HashMap<>();
        for (int coupler = 0; coupler < couplers.count(); coupler++) {
            if (!couplers.isInCell(coupler)
                    || (given.drives(coupler) && !deadParts.contains(couplers.partOf(coupler)))) {
                imbalances.put(coupler, estimate.values()[estimate.imbalance(coupler)]);
            }
        }
        double modelError = PEAK_TO_RMS * result.phaseScatter;
        DoubleStream offsetErrors =
                Arrays.stream(errors, 0, heaters.count()).map(error -> Math.hypot(error, modelError));
        return new CalibrationFit(
                new Calibration(given.file(), heaters, fitted, sweep.renewsOffsets() ? given.imbalances() : imbalances),
                result.residuals.share,
                result.residuals.share < MAX_MISFIT && (!sweep.renewsOffsets() || BasinHopping.isFound(result)),
                mean(fitted, ThermalCoupling::twin),
                mean(fitted, ThermalCoupling::neighbour),
                estimate.cellLossDb(),
                dead,
                select.apply(heater -> errors[estimate.phase(heater)] > FREE),
                unseen,
                result.residuals.clipped(),
                modelError,
                offsetErrors.toArray(),
                estimate.imbalances().mapToDouble(index -> errors[index]).toArray(),
                PathResidual.all(sweep, result.residuals));
    }

    private static double mean(Map<Integer, Actuator> actuators, ToDoubleFunction<ThermalCoupling> share) {
        Stream<Actuator> working =
                actuators.values().stream().filter(each -> each.offset().isPresent());
        DoubleStream shares = working.map(Actuator::thermalCoupling).mapToDouble(share);
        return shares.filter(value -> value != 0).average().orElse(0);
    }

    /** The rms of the couplers' imbalances; 0 if the readings show none. */
    public double imbalance() {
        DoubleStream squares = table.imbalances().values().stream().mapToDouble(share -> share * share);
        return Math.sqrt(squares.average().orElse(0));
    }

    /** The median of their standard errors; NaN if the readings show no imbalance. */
    public double imbalanceError() {
        double[] errors = table.imbalances().keySet().stream()
                .mapToDouble(coupler -> imbalanceErrors[coupler])
                .sorted()
                .toArray();
        return errors.length == 0 ? Double.NaN : errors[errors.length / 2];
    }

    public List<PathResidual> contradictions() {
        return routes.stream().filter(PathResidual::contradicts).toList();
    }

    /** Whether the fit explains the typical reading. If not, the table is not to be used. */
    public boolean explainsReadings() {
        return isFound && unseen.size() < table.actuators().size();
    }
}

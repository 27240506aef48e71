package org.meshc.compiler.figure;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.meshc.grammar.source.Source;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.SmoothFigure;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.solve.Sensitivities;

/** What all the heaters draw, for the phases that were asked for. */
public enum HeaterPowerFigure implements FigureOfMerit {
    HEATER_POWER;

    @Override
    public String label() {
        return "heater_power";
    }

    @Override
    public DisplayUnit unit() {
        return new DisplayUnit("mW", 1e3, 1, "_w");
    }

    @Override
    public OptionalDouble of(Analysis analysis) {
        Analysis.Context context = analysis.context();
        return context.heaters().stream()
                .mapToDouble(heaters -> heaters.watts(context.commanded()))
                .findFirst();
    }

    @Override
    public Prerequisite prerequisite() {
        return new Prerequisite("heaters", "give it cells or shifters");
    }

    @Override
    public SmoothFigure smooth(SmoothFigure.Source source) {
        return new Smooth(source);
    }

    /** A heater's power falls to nothing at its offset, and just below that takes a whole turn. That jump is rounded off. */
    private static final class Smooth implements SmoothFigure {
        private record Heater(int index, Sensitivities.Variable variable, double offset, double wattsARadian) {
            double phase(Settings settings) {
                return (variable.parameter() == PartModel.Parameter.THETA1 ? settings.theta1() : settings.theta2())
                                [variable.part()]
                        - offset;
            }
        }

        private final Source source;
        private final List<Heater> heaters = new ArrayList<>();
        private final double[] gradient;
        private final double otherWatts;

        Smooth(Source source) {
            this.source = source;
            Analysis.HeaterLoad load = source.analysis().context().heaters().orElseThrow();
            List<Sensitivities.Variable> variables = source.fields().variables();
            for (int index = 0; index < variables.size(); index++) {
                Sensitivities.Variable variable = variables.get(index);
                if (variable.parameter().isHeater()) {
                    heaters.add(new Heater(index, variable, load.offset(variable), load.wattsARadian(variable)));
                }
            }
            gradient = new double[heaters.size()];
            Circuit standing = source.fields().circuit();
            otherWatts = load.watts(standing)
                    - heaters.stream()
                            .mapToDouble(heater -> heater.wattsARadian * Phases.wrap(heater.phase(standing.settings())))
                            .sum();
        }

        @Override
        public double value(double sharpness) {
            double width = 0.1 / (1 + sharpness);
            double watts = otherWatts;
            for (int at = 0; at < gradient.length; at++) {
                Heater heater = heaters.get(at);
                double phase = Phases.wrap(heater.phase(source.commanded()) + 20 * width) - 20 * width;
                // The step lies a little below the offset, so that the least power is just above it.
                double below = 1 / (1 + Math.exp(phase / width + 3));
                watts += heater.wattsARadian * (phase + Phases.FULL_TURN * below);
                gradient[at] = heater.wattsARadian * (1 - Phases.FULL_TURN * below * (1 - below) / width);
            }
            return watts;
        }

        @Override
        public void addWeights(double factor) {
            for (int at = 0; at < gradient.length; at++) {
                source.addDerivative(heaters.get(at).index, factor * gradient[at]);
            }
        }

        @Override
        public double scale() {
            return heaters.stream().mapToDouble(Heater::wattsARadian).max().orElse(1e-3);
        }
    }
}

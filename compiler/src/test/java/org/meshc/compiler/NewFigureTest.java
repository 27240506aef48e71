package org.meshc.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.elaborate.Elaborator;
import org.meshc.compiler.elaborate.Program;
import org.meshc.compiler.elaborate.ProgramLoader;
import org.meshc.compiler.figure.FigureBuiltins;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Types;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Source;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.BandScan;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.PathEnds;
import org.meshc.runtime.circuit.analysis.PathFigure;
import org.meshc.runtime.circuit.analysis.SmoothFigure;
import org.meshc.runtime.circuit.solve.SampledFields;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.task.Progress;

/** A figure that the product does not know, in a unit that no other has, is required and fitted like any other. */
class NewFigureTest {
    /** The power that arrives along a path at one wavelength, for 2 mW launched. */
    private record Received(PathEnds ends, double wavelength) implements PathFigure {
        private static final double WATTS = 2e-3;
        private static final Parameter<Double> AT = Parameter.required("at", Types.WAVELENGTH, "where it is read");
        static final Builtin BUILTIN = FigureBuiltins.onPath(
                "received_power",
                "What arrives of 2 mW.",
                List.of(AT),
                (call, ends) -> new Received(ends, call.get(AT)));

        @Override
        public String label() {
            return BUILTIN.name();
        }

        @Override
        public DisplayUnit unit() {
            return new DisplayUnit("mW", 1e3, 3, "_w");
        }

        @Override
        public double along(Spectrum.PortPair path, BandScan bands) {
            return WATTS
                    * Decibels.toRatio(bands.samples(path, new double[] {wavelength})
                            .get(0)
                            .powerDb());
        }

        @Override
        public SmoothFigure smooth(SmoothFigure.Source source) {
            SampledFields fields = source.fields();
            Spectrum.PortPair ports = path(fields.circuit());
            SampledFields.PathField path = fields.path(ports.in(), ports.out());
            int lane = fields.lane(wavelength);
            return new SmoothFigure() {
                @Override
                public double value(double sharpness) {
                    return WATTS * path.power(lane);
                }

                @Override
                public void addWeights(double factor) {
                    path.addPolarWeight(lane, 2 * factor * value(1), 0);
                }

                @Override
                public double scale() {
                    return WATTS / 4;
                }
            };
        }

        @Override
        public String advice(Analysis analysis, double limit) {
            return "couple more light across";
        }

        @Override
        public FigureOfMerit renumbered(IntUnaryOperator ports) {
            return new Received(ends.renumbered(ports), wavelength);
        }
    }

    private final Log log = new Log();

    /** A tap whose coupling is the share that reaches {@code across}. The built-in comes in as the value of a param. */
    private Attempt compile(String chip, String coupling, String statement, String fit) {
        String text = """
                use std.chips
                param received_power = 0
                circuit tap %s {
                  port source, straight, across
                  c = coupler(%s)
                  source -> c.in[0]
                  c.out[0] -> straight
                  c.out[1] -> across
                  let tapped = received_power(1550 nm, from = source, to = across)
                  let kept = received_power(1550 nm, from = source, to = straight)
                  %s
                }
                %s
                """.formatted(chip, coupling, statement, fit);
        Program program = ProgramLoader.load(Source.of(Path.of("tap.mesh"), text), log);
        StudyPoint point = StudyPoint.DEFAULTS.with("received_power", Received.BUILTIN, false);
        Job job = new Job("tap", Elaborator.setupNames(program.tree()).get(0), Optional.empty(), point, true);
        return new DeviceCompiler(List.of(job), List.of(log), Request.AS_WRITTEN, new CompilerCache(), Progress.SILENT)
                .compile(program)
                .get(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "on smartlight(cell_loss = 0 dB)"})
    void itIsRequiredAndFitted(String chip) {
        Attempt attempt =
                compile(chip, "free", "require tapped >= 0.6 mW", "fit tap {\n maximize = kept\n starts = 2\n}");
        assertThat(log.diagnostics()).noneMatch(Diagnostic::isError);
        CompiledCircuit circuit =
                attempt.compiled().orElseThrow().setup().asCircuit().orElseThrow();
        FigureOfMerit bounded = circuit.specification().figures().get(0);
        assertThat(bounded.of(circuit.analysis()).orElseThrow()).isBetween(0.6e-3, 0.604e-3);
        FigureOfMerit goal = circuit.specification().goal().orElseThrow().figure();
        assertThat(goal.key()).isEqualTo("received_power_w");
        assertThat(goal.format(goal.of(circuit.analysis()).orElseThrow())).matches("1\\.39\\d mW");
    }

    @Test
    void aMissIsWordedByTheFigure() {
        compile("", "0.1", "require tapped >= 0.6 mW", "");
        assertThat(log.diagnostics()).singleElement().satisfies(miss -> {
            assertThat(miss.message()).isEqualTo("the received power is 0.200 mW, which misses the bound of 0.6 mW");
            assertThat(miss.help()).isEqualTo("couple more light across");
        });
    }

    @Test
    void itsLimitMustHaveItsUnit() {
        compile("", "0.1", "require tapped >= 3 dB", "");
        assertThat(log.diagnostics()).extracting(Diagnostic::code).containsExactly(LanguageCode.WRONG_UNIT);
    }
}

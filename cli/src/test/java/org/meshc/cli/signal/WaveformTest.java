package org.meshc.cli.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.meshc.cli.signal.Links.LASER;
import static org.meshc.cli.signal.Links.TURN;
import static org.meshc.cli.signal.Links.WATTS;
import static org.meshc.cli.signal.Links.circuit;
import static org.meshc.cli.signal.Links.delay;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.ejml.data.Complex_F64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.cli.Meshc;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.math.Seed;

/** Waveforms against a plain simulation in time, against the radio response and against closed forms. */
class WaveformTest {
    private static final String DIRECT = circuit(LASER + " -> modulator(intensity) -> detector()");

    private final Links links;

    WaveformTest(@TempDir Path folder) {
        links = new Links(folder);
    }

    private static double bump(double time, double centre, double width) {
        return Math.exp(-Math.pow((time - centre) / width, 2));
    }

    private static double modulated(double volts) {
        return WATTS * (1 + Math.sin(Math.PI * volts / 4)) / 2;
    }

    private static double peak(double[] watts) {
        return Arrays.stream(watts).max().orElseThrow();
    }

    /** The drive's step is coarser than the reference's, so that the delays fall between its samples. */
    @ParameterizedTest
    @CsvSource({"1, intensity, 0", "2, phase, 0", "3, intensity, 20e9", "4, phase, 40e9", "5, intensity, 5e9"})
    void loopsAgreeWithSteppingInTimeAndNothingArrivesEarly(long seed, String kind, double bandwidth) {
        SteppedLoops loops = new SteppedLoops(new Seed(seed));
        DoubleUnaryOperator volts = time -> 0.5
                + 3 * bump(time, 300e-12, 12e-12)
                - 4 * bump(time, 420e-12, 30e-12)
                + 2 * bump(time, 1190e-12, 40e-12);
        int stride = 23;
        int count = 500;

        double[][] found =
                links.waveforms(loops.program(kind, bandwidth), links.drive(count, stride * SteppedLoops.STEP, volts));

        double[][] stepped = loops.watts(kind, volts, count * stride);
        for (int detector = 0; detector < SteppedLoops.DETECTORS; detector++) {
            double[] fine = bandwidth > 0 ? SteppedLoops.filtered(stepped[detector], bandwidth) : stepped[detector];
            double[] expected = IntStream.range(0, count)
                    .mapToDouble(at -> fine[at * stride])
                    .toArray();
            assertThat(found[1 + detector]).containsExactly(expected, within(1e-4 * peak(expected)));
            assertThat(Arrays.copyOf(found[1 + detector], 80))
                    .containsOnly(new double[] {expected[0]}, within(1e-5 * peak(expected)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"intensity", "phase", "upper_sideband", "lower_sideband"})
    void aSmallSineHasTheGainAndThePhaseOfTheRadioResponse(String kind) {
        String program = new SteppedLoops(new Seed(6)).program(kind, 15e9);
        double[][] rf = links.radio(program, "12.5GHz:13GHz:2");

        double[][] found =
                links.waveforms(program, links.drive(2400, 5e-12, time -> 0.01 * Math.cos(TURN * 12.5e9 * time)));

        Complex_F64 gain = IntStream.range(800, 1600)
                .mapToObj(at -> {
                    double volts = 50 * Links.RESPONSIVITY * found[1][at] / 400 / 0.01;
                    return new Complex_F64(
                            volts * Math.cos(TURN * 12.5e9 * found[0][at]),
                            -volts * Math.sin(TURN * 12.5e9 * found[0][at]));
                })
                .reduce(new Complex_F64(), Complex_F64::plus);
        assertThat(Links.decibels(gain.getMagnitude())).isCloseTo(rf[1][0], within(0.01));
        assertThat(Math.IEEEremainder(Math.atan2(gain.imaginary, gain.real) - rf[2][0], TURN))
                .isCloseTo(0, within(2e-3));
    }

    @Test
    void aLongDriveIsTheSameAcrossItsBlocks() {
        DoubleUnaryOperator volts = time -> bump(time, 20e-9, 5e-9) * Math.sin(TURN * 7e9 * time);

        double[][] found = links.waveforms(
                circuit(LASER + " -> modulator(intensity) -> " + delay(33.3e-12) + " -> detector()"),
                links.drive(20_000, 2e-12, volts));

        assertThat(found[1])
                .containsExactly(
                        Arrays.stream(found[0])
                                .map(time -> modulated(volts.applyAsDouble(time - 33.3e-12)))
                                .toArray(),
                        within(1e-4 * WATTS));
    }

    @Test
    void aPulseArrivesAfterItsDelayHoweverLongThatIs() {
        double[][] found = links.waveforms(
                circuit(LASER + " -> modulator(intensity) -> " + delay(1e-6) + " -> detector()"), "pulse:20ps:1V");

        assertThat(found[1])
                .containsExactly(
                        Arrays.stream(found[0])
                                .map(time -> modulated(bump(time, 1e-6, 10e-12 / Math.sqrt(Math.log(2)))))
                                .toArray(),
                        within(1e-4 * WATTS));
        assertThat(peak(found[1])).isCloseTo(modulated(1), withinPercentage(1));
    }

    @Test
    void aDriveThatEndsBeforeItsLightArrivesSaysSoAndCanBeAligned() {
        String program = circuit(LASER + " -> modulator(intensity) -> " + delay(1e-6) + " -> detector()");
        Path drive = links.drive(200, 1e-12, time -> bump(time, 100e-12, 15e-12));

        assertThat(links.simulate(program, "--drive", drive)
                        .at("/waveform/notes/0")
                        .asText())
                .contains("--align");
        double[][] found = links.waveforms(program, drive, "--align");
        assertThat(found[1])
                .containsExactly(
                        Arrays.stream(found[0])
                                .map(time -> modulated(bump(time, 1e-6 + 100e-12, 15e-12)))
                                .toArray(),
                        within(1e-4 * WATTS));
        assertThat(peak(found[1])).isCloseTo(modulated(1), withinPercentage(1));
    }

    @Test
    void aJumpDoesNotRingBeforeItComes() {
        double[][] found = links.waveforms(DIRECT, links.drive(100, 1e-11, time -> time < 0.495e-9 ? -2 : 2));

        assertThat(found[1])
                .containsExactly(
                        Arrays.stream(found[0])
                                .map(time -> time < 0.495e-9 ? 0 : WATTS)
                                .toArray(),
                        within(1e-3 * WATTS));
    }

    @Test
    void theNoiseIsThatOfTheBudgetAndFollowsTheSeed() {
        String program = circuit(
                "laser(193.4 THz, power = 10 mW, rin = -150 dB/Hz) -> modulator(intensity) -> detector(bandwidth = 10 GHz)");
        Path drive = links.drive(8000, 25e-12, time -> 0);
        double range = links.simulate(program).at("/budget/dynamic_range_db").asDouble();

        double[] watts = links.waveforms(program, drive, "--noise", "--threads", 1)[1];

        Spread spread = new Spread(watts);
        assertThat(spread.mean() / spread.deviation()).isCloseTo(Math.pow(10, range / 10), withinPercentage(5));
        assertThat(links.waveforms(program, drive, "--noise")[1]).isEqualTo(watts);
        assertThat(links.waveforms(program, drive, "--noise", "--seed", 9)[1]).isNotEqualTo(watts);
    }

    /** The fields of the bit before and of this one add, so there are four levels. */
    @Test
    void anEchoOfTheBitBeforeNarrowsTheEye() throws IOException {
        String program = circuit(
                "split = coupler(0.1)",
                "join = coupler(0.1)",
                LASER + " -> modulator(intensity) -> split.in[0]",
                "split.out[0] -> join.in[0]",
                "split.out[1] -> " + delay(100e-12) + " -> shifter(180 deg) -> join.in[1]",
                "join.out[0] -> detector()");

        JsonNode result = links.report(program, "--drive", "prbs:10GHz:256");

        assertThat(result.at("/waveform/eyes/0/height_w").asDouble())
                .isCloseTo(WATTS * (0.9 * 0.9 - 0.1 * 0.1), withinPercentage(0.1));
        assertThat(result.at("/waveform/eye_opening").asDouble()).isCloseTo(0.8 / 0.9, within(0.01));
        assertThat(links.output().resolve("report.html")).content().contains("The eye at", "The opening is 88.");
        assertThat(links.simulate(DIRECT, "--drive", "prbs:10GHz:64")
                        .at("/waveform/eye_opening")
                        .asDouble())
                .isCloseTo(1, within(1e-4));
    }

    @Test
    void headingsMayHaveOtherUnits() {
        double[][] found =
                links.waveforms(DIRECT, links.file("scope.csv", "Time (ns);CH1 (mV)", 3, at -> (at - 1) + ";500"));

        assertThat(found[0]).containsExactly(new double[] {-1e-9, 0, 1e-9}, within(1e-18));
        assertThat(found[1]).containsOnly(new double[] {modulated(0.5)}, within(1e-7));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
time_s,drive_v 0,0 1e-9,1 2e-9,0 5e-9,1 | bad.csv:5 | equal steps
time_s,drive_v 0,0 1e-9,1 1e-9,0        | bad.csv:4 | equal steps
time_s,drive_v 0,0 1e-9, 2e-9,0         | bad.csv:3 | missing
time_s,drive_v 0,0 1e-9,high 2e-9,0     | bad.csv:3 | high
time_s,drive_v 0,0                      | bad.csv   | two or more rows
time_s,signal 0,0 1e-9,1                | bad.csv   | drive_v
""")
    void aBadDriveFileIsRefusedWithItsPlace(String rows, String place, String cause) throws IOException {
        Meshc refused = links.run(
                "simulate",
                DIRECT,
                "--drive",
                Files.writeString(links.folder().resolve("bad.csv"), rows.replace(' ', '\n')));

        assertThat(refused.status()).isNotZero();
        assertThat(refused.err()).contains(place, cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pulse",
                "pulse:10GHz",
                "pulse:20ps:1",
                "prbs:10GHz:8",
                "prbs:10GHz:2000000",
                "prbs:10GHz:64:1V:2"
            })
    void aBadGeneratorIsRefusedWithTheForms(String drive) {
        Meshc refused = links.run("simulate", DIRECT, "--drive", drive);

        assertThat(refused.status()).isNotZero();
        assertThat(refused.err()).contains("pulse:WIDTH[:PEAK]");
    }
}

package org.meshc.runtime.circuit.sparams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.ejml.data.Complex_F64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.NpyWriter;

/** Each format against the response that its file was written from. */
class PartFileTest {
    private static final int SAMPLES = 41;

    @TempDir
    Path folder;

    /** The responses take the position in the band, from 0 to 1, and have meshc's sign. */
    private static Complex_F64 delay(double magnitude, double radians) {
        return new Complex_F64(magnitude * Math.cos(radians + 1), magnitude * Math.sin(radians + 1));
    }

    /** An undercoupled ring, whose group delay is negative near its resonance. */
    private static Complex_F64 notch(double halfWidths) {
        return new Complex_F64(0.3, -halfWidths).divide(new Complex_F64(1, -halfWidths));
    }

    private Path touchstone(DoubleFunction<Complex_F64> response, Convention convention) throws IOException {
        List<String> lines = new ArrayList<>(List.of("# THz S RI R 50"));
        int sign = convention == Convention.OPTICS ? 1 : -1;
        for (int at = 0; at < SAMPLES; at++) {
            double position = at / (SAMPLES - 1.0);
            Complex_F64 path = response.apply(position);
            // The faint reflection turns fast, and in the wrong direction.
            Complex_F64 faint = delay(0.02, -30 * position);
            String through = " " + path.real + " " + sign * path.imaginary;
            lines.add((193 + position) + " " + faint.real + " " + sign * faint.imaginary + through + through + " 0 0");
        }
        return Files.write(folder.resolve("part.s2p"), lines);
    }

    private static SampledPart read(Path file) {
        return PartFile.read(file, Optional.empty(), Optional.empty());
    }

    private SampledPart read(String name, String text) throws IOException {
        return read(Files.writeString(folder.resolve(name), text));
    }

    private static void assertElement(SampledPart part, int from, int to, DoubleFunction<Complex_F64> response) {
        SampledElement element = part.elements().get(part.passages().indexOf(new PartModel.Passage(from, to)));
        int count = part.hertz().length;
        for (int at = 0; at < count; at++) {
            Complex_F64 read = delay(element.magnitudes()[at], element.phases()[at] - 1);
            assertThat(read.minus(response.apply(at / (count - 1.0))).getMagnitude())
                    .isLessThan(1e-12);
        }
    }

    @ParameterizedTest
    @EnumSource(Convention.class)
    void aDelayIsPositiveInEitherConvention(Convention convention) throws IOException {
        for (double radians : new double[] {1, 3, 50}) {
            DoubleFunction<Complex_F64> response = position -> delay(0.9, radians * position);
            SampledPart part = read(touchstone(response, convention));
            assertThat(part.sign()).isEqualTo(new Convention.Choice(convention, Convention.Basis.DELAY));
            assertElement(part, 0, 1, response);
        }
    }

    @ParameterizedTest
    @EnumSource(Convention.class)
    void aWholeNotchIsReadRightDespiteItsNegativeDelay(Convention convention) throws IOException {
        DoubleFunction<Complex_F64> response = position -> notch(12 * position - 6);
        assertElement(read(touchstone(response, convention)), 0, 1, response);
    }

    @ParameterizedTest
    @EnumSource(Convention.class)
    void theInsideOfANotchNeedsTheArgument(Convention convention) throws IOException {
        DoubleFunction<Complex_F64> response = position -> notch(position - 0.5);
        Path file = touchstone(response, convention);
        assertThatThrownBy(() -> read(file)).hasMessageContaining("`convention = optics`");
        assertElement(PartFile.read(file, Optional.empty(), Optional.of(convention)), 0, 1, response);
    }

    @Test
    void coarseSamplesProveNothing() throws IOException {
        Path file = touchstone(position -> delay(0.9, 3.6 * (SAMPLES - 1) * position), Convention.RADIO);
        assertThatThrownBy(() -> read(file)).hasMessageContaining("`convention = radio`");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# THz\n190 0 0 1 90 1 90 0 0\n196 0 0 1 90 1 90 0 0",
                "# GHz\n1 0 0 1 90 1 90 0 0\n9 0 0 1 220 1 220 0 0"
            })
    void withNoDelayOrAtRadioFrequenciesTheStandardIsAssumed(String text) throws IOException {
        SampledPart part = read("part.s2p", text);
        assertThat(part.sign()).isEqualTo(new Convention.Choice(Convention.RADIO, Convention.Basis.ASSUMED));
        assertThat(part.elements().get(0).phases()[0]).isCloseTo(-Math.PI / 2, within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(strings = {"part.dat", "part.s2p", "blocks.dat"})
    void rowsMayComeInAnyOrder(String name) throws IOException {
        List<String> rows = new ArrayList<>();
        for (int at = 0; at < SAMPLES; at++) {
            double phase = 1 + 0.5 * at;
            rows.add((193e12 + 1e10 * at)
                    + switch (name) {
                        case "part.dat" -> "\t0.1 1 0.9 " + phase + " 0.5 2 0.2 3";
                        case "part.s2p" -> " 0 0 0.9 " + Math.toDegrees(-phase) + " 0 0 0 0";
                        default -> " 0.9 " + phase;
                    });
        }
        Collections.shuffle(rows, new Random(1));
        String header = switch (name) {
            case "part.dat" -> "# f, |S11|, and so on\n";
            case "part.s2p" -> "# Hz S MA\n";
            default -> "('b',TE,1,'a',1,'transmission')\n(41,3)\n";
        };
        SampledPart part = read(name, header + String.join("\n", rows));
        assertThat(part.hertz()).isSorted();
        assertElement(part, 0, 1, position -> delay(0.9, 20 * position));
        if (name.equals("part.dat")) {
            assertElement(part, 0, 0, position -> delay(0.1, 0));
            assertElement(part, 1, 0, position -> delay(0.5, 1));
            assertElement(part, 1, 1, position -> delay(0.2, 2));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a.s2p | 193 0 0 1 0 1 0 0 0 | option line",
                "a.dat | 1550 0 0 1 0 1 0 0 0 | frequency in Hz",
                "a.dat | 1.9e14 0 0 1 0 1 0 0 0;2e14 0 0 1 | expected 9 numbers",
                "a.dat | 1.9e14 0 0 1 0 1 0 0 0;2e14 0 0 1 0 1 0 0 0;1.9e14 0 0 1 0 1 0 0 0 | two samples are at",
                "a.s2p | # THz DB;190 0 -inf 0 0 0 0 0 0 | found `-inf`",
                "a.s2p | # THz MA;190 -inf 0 1 0 1 0 0 0 | found `-inf`",
                "a.s2p | # THz;191 0 0 1 0 1 0 0 0;190 0 0 1 0;192 0 0 1 0 1 0 0 0 | the 9 numbers"
            })
    void whatWouldBeMisreadIsRefused(String name, String lines, String message) {
        assertThatThrownBy(() -> read(name, lines.replace(';', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "ISO-8859-1", "Shift_JIS", "GBK"})
    void commentsMayHaveAnyEncodingAndAMagnitudeMayBeMinusInfinity(String encoding) throws IOException {
        String text = "! 5 µm 導波路 °\n# THz S DB ! °\n190 -inf 0 -20 0 -Inf 0 -INF 0\n196 -inf 0 -inf 0 -inf 0 -inf 0";
        SampledPart part = read(Files.write(folder.resolve("a.s2p"), text.getBytes(Charset.forName(encoding))));
        assertThat(part.passages()).containsExactly(new PartModel.Passage(0, 1));
        assertThat(part.elements().get(0).magnitudes()).containsExactly(new double[] {0.1, 0}, within(1e-15));
    }

    /** The wavelengths rise, so the arrays begin at the top of the band. */
    private Path npz(double unit, Map<String, Double> magnitudes) throws IOException {
        Path file = folder.resolve("part.npz");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.putNextEntry(new ZipEntry("wavelengths.npy"));
            new NpyWriter(zip, NpyWriter.Type.FLOAT64, 3).append(new double[] {1.5 * unit, 1.55 * unit, 1.6 * unit});
            for (Map.Entry<String, Double> element : magnitudes.entrySet()) {
                zip.putNextEntry(new ZipEntry(element.getKey() + ".npy"));
                new NpyWriter(zip, NpyWriter.Type.COMPLEX128, 3)
                        .append(IntStream.of(2, 1, 0)
                                .mapToObj(radians -> delay(element.getValue(), radians))
                                .flatMapToDouble(value -> Arrays.stream(new double[] {value.real, value.imaginary}))
                                .toArray());
            }
        }
        return file;
    }

    @Test
    void anArchiveOfGdsfactoryGivesItsPortsByNameAndOneMode() throws IOException {
        Path file = npz(
                1, Map.of("o1@0,o2@0", 0.7, "o2@0,o1@0", 0.6, "o1@0,o10@0", 0.5, "o1@1,o2@1", 0.4, "o1@0,o2@1", 0.3));
        SampledPart part = read(file);
        assertThat(part.range().shortest()).isCloseTo(1500e-9, within(1e-18));
        assertThat(part.passages()).hasSize(4);
        assertElement(part, 0, 1, position -> delay(0.7, 2 * position));
        assertElement(part, 1, 0, position -> delay(0.6, 2 * position));
        assertElement(part, 2, 0, position -> delay(0.5, 2 * position));
        SampledPart second = PartFile.read(file, Optional.of("1"), Optional.of(Convention.RADIO));
        assertElement(second, 0, 1, position -> delay(0.4, -2 * position - 2));
        assertThatThrownBy(() -> PartFile.read(file, Optional.of("2"), Optional.empty()))
                .hasMessageContaining("no mode `2`");
    }

    @Test
    void anArchiveThatIsCutOrHasOtherContentIsRefused() throws IOException {
        assertThatThrownBy(() -> read(npz(1000, Map.of("o1@0,o2@0", 1.0)))).hasMessageContaining("in µm");
        assertThatThrownBy(() -> read(npz(1, Map.of("s21", 1.0)))).hasMessageContaining("gdsfactory's arrays");
        assertThatThrownBy(() -> read(npz(1, Map.of("o1@0,o2@0", Double.NaN)))).hasMessageContaining("NaN");
        byte[] whole = Files.readAllBytes(npz(1, Map.of("o1@0,o2@0", 0.5, "o1@0,o1@0", 0.5)));
        for (int length = 2; length < whole.length; length++) {
            Path cut = Files.write(folder.resolve("cut.npz"), Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> read(cut)).isInstanceOf(InputException.class);
        }
    }
}

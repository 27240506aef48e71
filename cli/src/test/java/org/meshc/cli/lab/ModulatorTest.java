package org.meshc.cli.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.cli.Meshc;
import org.meshc.runtime.io.NpyReader;
import org.meshc.runtime.io.NpyWriter;

/** Frames go to a bench that this test simulates by a plain Fourier sum, and its pictures come back. */
class ModulatorTest {
    private static final int SIDE = 8;
    private static final int ROWS = 120;
    private static final double[] DEFOCUS = {-6e-3, 6e-3};

    /** A panel of 40 × 34 pixels shows each mode on 4 × 4, from column 4 and row 1. */
    private static final String BENCH = """
            bench b {
              laser(532 nm, power = 100 mW) -> slm(8, 8, pitch = 400 um, bits = 8, panel = [40, 34], shape = point) -> lens(150 mm)
                -> cameras([plane(defocus = -6 mm), plane(defocus = 6 mm)])
            }
            """;

    @TempDir
    Path folder;

    private static Raster picture(Path file) throws IOException {
        return ImageIO.read(file.toFile()).getRaster();
    }

    private static void save(Path file, int type, int width, int height, IntBinaryOperator level) throws IOException {
        BufferedImage image = new BufferedImage(width, height, type);
        IntStream.range(0, width * height)
                .forEach(pixel -> image.getRaster()
                        .setSample(pixel % width, pixel / width, 0, level.applyAsInt(pixel % width, pixel / width)));
        Files.createDirectories(file.resolveSibling(""));
        ImageIO.write(image, "png", file.toFile());
    }

    /** The watts on one pixel of a plane, from a panel whose own flaw is {@code warp} radians at each pixel. Where a higher level is less delay, {@code twoPi} is negative. */
    private static double watts(Raster frame, int twoPi, DoubleBinaryOperator warp, int plane, int x, int y) {
        double real = 0;
        double imaginary = 0;
        for (int mode = 0; mode < SIDE * SIDE; mode++) {
            int row = mode / SIDE;
            int column = mode % SIDE;
            int left = 4 + 4 * column + mode % 4;
            int top = 1 + 4 * row + mode / 4 % 4;
            double radiusSquared = (Math.pow(row - 3.5, 2) + Math.pow(column - 3.5, 2)) * 400e-6 * 400e-6;
            double phase = 2 * Math.PI * frame.getSample(left, top, 0) / twoPi
                    + warp.applyAsDouble(left, top)
                    - Math.PI * DEFOCUS[plane] * radiusSquared / (532e-9 * 0.15 * 0.15)
                    - 2 * Math.PI * (row * (y - 4) + column * (x - 4)) / SIDE;
            real += Math.cos(phase);
            imaginary += Math.sin(phase);
        }
        return 0.05 * (real * real + imaginary * imaginary) / Math.pow(SIDE, 4);
    }

    /** The largest difference from the simulated readings, as a share of the brightest. */
    private double mismatch(int twoPi, int depth, DoubleBinaryOperator warp, Object... options) throws IOException {
        Path input = folder.resolve("phases.npy");
        NpyWriter.write(
                input,
                NpyWriter.Type.FLOAT64,
                new Random(1).doubles(3L * SIDE * SIDE, 0, Math.PI).toArray(),
                3,
                SIDE * SIDE);
        Path program = Meshc.program(folder, BENCH);
        Meshc.ok("simulate", program, "--input", input, "-o", folder);
        Meshc.ok(Stream.concat(
                        Stream.of("export", program, "--format", "slm", "--input", input, "-o", folder),
                        Stream.of(options))
                .toArray());
        double[] simulated = NpyReader.read(folder.resolve("readings.npy")).real();
        double worst = 0;
        for (int row = 0; row < 3; row++) {
            Raster frame = picture(folder.resolve("frames/00000" + row + ".png"));
            assertThat(List.of(
                            frame.getWidth(),
                            frame.getHeight(),
                            frame.getNumBands(),
                            frame.getSampleModel().getSampleSize(0)))
                    .containsExactly(40, 34, 1, depth);
            for (int pixel = 0; pixel < 128; pixel++) {
                worst = Math.max(
                        worst,
                        Math.abs(watts(frame, twoPi, warp, pixel / 64, pixel % SIDE, pixel / SIDE % SIDE)
                                - simulated[128 * row + pixel]));
            }
        }
        return worst / Arrays.stream(simulated).max().orElseThrow();
    }

    @Test
    void aFrameReadBackAsPhasesGivesTheSimulatedReadingsWithItsOwnPolarityAlone() throws IOException {
        assertThat(mismatch(256, 8, (x, y) -> 0, "--polarity", "more-delay")).isLessThan(1e-5);
        assertThat(mismatch(-256, 8, (x, y) -> 0, "--polarity", "less-delay")).isLessThan(1e-5);
        assertThat(mismatch(-256, 8, (x, y) -> 0, "--polarity", "more-delay")).isGreaterThan(0.1);
    }

    @Test
    void thePolarityIsNeverGuessed() {
        Meshc export = Meshc.run("export", Meshc.program(folder, BENCH), "--format", "slm", "-o", folder);
        assertThat(export.status()).isEqualTo(2);
        assertThat(export.err()).contains("--polarity less-delay or more-delay");
        assertThat(folder.toFile().list()).containsExactly("main.mesh");
    }

    @Test
    void aTenBitPanelGetsItsLevelsInSixteenBits() throws IOException {
        Path correction = folder.resolve("flat.png");
        save(correction, BufferedImage.TYPE_USHORT_GRAY, 40, 34, (x, y) -> (x * x + 5 * y) % 1024);
        Object[] options = {"--polarity", "less-delay", "--panel-bits", 10, "--correction", correction};
        assertThat(mismatch(-1024, 16, (x, y) -> 2 * Math.PI * (x * x + 5 * y) / 1024, options))
                .isLessThan(1e-5);
        assertThat(Arrays.stream(picture(folder.resolve("frames/000000.png"))
                                .getSamples(0, 0, 40, 34, 0, new int[40 * 34]))
                        .max()
                        .orElseThrow())
                .isBetween(1000, 1023);

        Path program = Meshc.program(folder, BENCH.replace("bits = 8", "bits = 10"));
        assertThat(Meshc.ok("export", program, "--format", "slm", "--polarity", "less-delay", "-o", folder, "--json")
                        .json()
                        .get("two_pi")
                        .asInt())
                .isEqualTo(1024);
        save(correction, BufferedImage.TYPE_BYTE_GRAY, 40, 34, (x, y) -> x);
        Lab.assertRefused(
                Meshc.run(
                        "export",
                        program,
                        "--format",
                        "slm",
                        "--polarity",
                        "less-delay",
                        "--correction",
                        correction,
                        "-o",
                        folder),
                "2π could be 256 levels or the panel's 1024");
    }

    @Test
    void soDoesOneForAWarpedPanelWithFewerLevelsToATurn() throws IOException {
        Path correction = folder.resolve("flat.png");
        save(correction, BufferedImage.TYPE_BYTE_GRAY, 40, 34, (x, y) -> (x * x + 5 * y) % 256);
        assertThat(mismatch(
                        201,
                        8,
                        (x, y) -> -2 * Math.PI * (x * x + 5 * y) / 256,
                        "--polarity",
                        "more-delay",
                        "--two-pi",
                        201,
                        "--correction",
                        correction))
                .isLessThan(Math.PI / 201);
    }

    /** Saves a camera's pictures as the pages of one TIFF beside their folder. */
    private static void stack(Path camera) throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName("tiff").next();
        try (ImageOutputStream stream =
                ImageIO.createImageOutputStream(Path.of(camera + ".tif").toFile())) {
            writer.setOutput(stream);
            writer.prepareWriteSequence(null);
            for (int frame = 0; frame < ROWS; frame++) {
                writer.writeToSequence(
                        new IIOImage(
                                ImageIO.read(
                                        camera.resolve("shot_" + frame + ".png").toFile()),
                                null,
                                null),
                        null);
            }
            writer.endWriteSequence();
        }
    }

    private Path experiment(String setting) throws IOException {
        for (String name : List.of("digits.npy", "digit_labels.npy")) {
            Files.write(
                    folder.resolve(name),
                    Files.readAllBytes(Lab.EXAMPLES.resolve("data").resolve(name)));
        }
        return Meshc.program(
                folder,
                BENCH + "train b {\n  data = images(\"digits.npy\", \"digit_labels.npy\", rows = " + ROWS + ")\n  "
                        + setting + "\n}\n");
    }

    @Test
    void cameraFramesWithARegionBinsAndADarkFrameTrainAsTheSimulationDoes() throws IOException {
        Meshc.ok(
                "export",
                experiment(""),
                "--format",
                "slm",
                "--polarity",
                "less-delay",
                "--training-data",
                "-o",
                folder);
        IntBinaryOperator dark = (x, y) -> 100 + 7 * x + y * y;
        save(folder.resolve("dark.png"), BufferedImage.TYPE_USHORT_GRAY, 24, 20, dark);
        for (int frame = 0; frame < ROWS; frame++) {
            Raster shown = picture(folder.resolve(String.format(Locale.ROOT, "frames/%06d.png", frame)));
            for (int plane : new int[] {0, 1}) {
                save(
                        folder.resolve("camera" + plane + "/shot_" + frame + ".png"),
                        BufferedImage.TYPE_USHORT_GRAY,
                        24,
                        20,
                        (x, y) -> dark.applyAsInt(x, y)
                                + (x < 5 || x >= 21 || y < 3 || y >= 19
                                        ? 9999
                                        : (int) Math.rint(1.2e6
                                                * watts(
                                                        shown,
                                                        -256,
                                                        (left, top) -> 0,
                                                        plane,
                                                        (x - 5) / 2,
                                                        (y - 3) / 2))));
            }
        }
        Meshc.ok("train", experiment(""), "-o", folder.resolve("simulated"));
        String measured =
                "readings = measured([\"camera0\", \"camera1\"], region = [5, 3, 16, 16], bin = 2, dark = \"dark.png\")";
        Meshc.ok("train", experiment(measured), "-o", folder.resolve("measured"));
        assertThat(folder.resolve("measured/predictions.csv"))
                .hasSameTextualContentAs(folder.resolve("simulated/predictions.csv"));

        Path some = folder.resolve("some.npy");
        NpyWriter.write(
                some,
                NpyWriter.Type.FLOAT64,
                Arrays.copyOf(NpyReader.read(folder.resolve("digits.npy")).real(), 20 * SIDE * SIDE),
                20,
                SIDE,
                SIDE);
        Meshc predicted = Meshc.ok(
                "predict",
                folder.resolve("measured"),
                some,
                "--readings",
                folder.resolve("camera0"),
                "--readings",
                folder.resolve("camera1"),
                "--dark",
                folder.resolve("dark.png"));
        assertThat(Lab.column(predicted.out(), "predicted"))
                .isEqualTo(Lab.column(folder.resolve("measured/predictions.csv"), "predicted")
                        .subList(0, 20));

        Meshc bySimulatedReadout = Meshc.ok(
                "predict",
                folder.resolve("simulated"),
                some,
                "--readings",
                folder.resolve("camera0"),
                "--readings",
                folder.resolve("camera1"),
                "--dark",
                folder.resolve("dark.png"),
                "--region",
                "5,3,16,16",
                "--bin",
                2);
        assertThat(bySimulatedReadout.out())
                .as("counts, where it was trained on watts")
                .isEqualTo(predicted.out());

        for (int plane : new int[] {0, 1}) {
            stack(folder.resolve("camera" + plane));
        }
        Meshc.ok("train", experiment(measured.replaceAll("camera\\d", "$0.tif")), "-o", folder.resolve("stacked"));
        assertThat(folder.resolve("stacked/predictions.csv"))
                .hasSameTextualContentAs(folder.resolve("measured/predictions.csv"));

        Lab.assertRefused(
                Meshc.run("train", experiment(measured.replace("bin = 2", "bin = 1")), "-o", folder),
                "choose a region of 8 × 8");
        Files.delete(folder.resolve("camera1/shot_17.png"));
        Lab.assertRefused(Meshc.run("train", experiment(measured), "-o", folder), "no image for frame 17");
    }
}

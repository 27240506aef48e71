package org.meshc.runtime.data.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.NpyWriter;
import org.meshc.runtime.math.Seed;

class ImageSourceTest {
    /** Two pictures of two rows and three columns. */
    private static final double[] PIXELS = {0, 10, 20, 30, 40, 50, 255, 200, 150, 128, 1, 2};

    private static final byte[] IDX = {
        0, 0, 8, 3, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 3, 0, 10, 20, 30, 40, 50, -1, -56, -106, -128, 1, 2
    };

    @TempDir
    Path folder;

    @Test
    void readsIdx() throws IOException {
        try (OutputStream bytes = new GZIPOutputStream(Files.newOutputStream(folder.resolve("x.gz")))) {
            bytes.write(IDX);
        }
        Files.write(folder.resolve("y"), new byte[] {0, 0, 8, 1, 0, 0, 0, 2, 3, 7});

        assertIsTheSample(load("x.gz", "y"));
    }

    @Test
    void readsNumpyInGreyOrColourWithLabelsInEitherForm() throws IOException {
        npy("grey.npy", PIXELS, 2, 2, 3);
        npy(
                "colour.npy",
                Arrays.stream(PIXELS)
                        .flatMap(level -> Arrays.stream(new double[] {level, level, level}))
                        .toArray(),
                2,
                2,
                3,
                3);
        npy("y.npy", new double[] {3, 7}, 2);
        Files.writeString(folder.resolve("y.csv"), "digit\n3\n7\n");

        assertIsTheSample(load("grey.npy", "y.npy"));
        assertIsTheSample(load("colour.npy", "y.csv"));
    }

    @ParameterizedTest
    @ValueSource(
            ints = {
                BufferedImage.TYPE_BYTE_GRAY,
                BufferedImage.TYPE_USHORT_GRAY,
                BufferedImage.TYPE_INT_RGB,
                BufferedImage.TYPE_INT_ARGB
            })
    void readsPngFoldersOfAnyDepthAlike(int type) throws IOException {
        for (int row = 0; row < 2; row++) {
            BufferedImage image = new BufferedImage(3, 2, type);
            for (int pixel = 0; pixel < 6; pixel++) {
                int level = ((int) PIXELS[6 * row + pixel]) * (type == BufferedImage.TYPE_USHORT_GRAY ? 257 : 1);
                image.getRaster().setPixel(pixel % 3, pixel / 3, new int[] {level, level, level, 255});
            }
            ImageIO.write(
                    image,
                    "png",
                    Files.createDirectories(folder.resolve(row == 0 ? "3" : "7"))
                            .resolve("a.PNG")
                            .toFile());
        }

        assertIsTheSample(
                new ImageSource(folder, Optional.empty(), 10, Optional.empty()).load(Task.CLASSIFY, new Seed(0)));
    }

    @Test
    void faultsNameTheirCause() throws IOException {
        Files.write(folder.resolve("x"), IDX);
        Files.write(folder.resolve("cut"), Arrays.copyOf(IDX, 20));
        npy("three.npy", new double[] {1, 2, 3}, 3);
        npy("nan.npy", new double[] {1, 2, 3, Double.NaN}, 2, 1, 2);

        assertThatThrownBy(() -> load("cut", "three.npy"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("is truncated");
        assertThatThrownBy(() -> load("x", "three.npy")).hasMessageContaining("3 labels, but x has 2 images");
        assertThatThrownBy(() -> load("three.npy", "x")).hasMessageContaining("shape [3]");
        assertThatThrownBy(() -> load("nan.npy", "x")).hasMessageContaining("row 1, counted from 0, holds NaN");
    }

    @Test
    void newPicturesMustMatchInShapeAndAreBroughtToScale() {
        npy("x.npy", PIXELS, 2, 2, 3);
        npy("turned.npy", PIXELS, 2, 3, 2);
        npy("one.npy", new double[] {0, 1, 0, 1, 0, 0.5}, 2, 3);
        Pixels fitted = Pixels.fit(ImageSource.unlabelled(folder.resolve("x.npy"), 2, 3), new int[] {0});

        assertThat(fitted.range().high()).isEqualTo(50);
        assertThatThrownBy(() -> fitted.apply(fitted.read(folder.resolve("turned.npy"))))
                .hasMessageContaining("3 × 2 pixels");
        assertThat(fitted.read(folder.resolve("one.npy")).rows()).isEqualTo(1);
        assertThat(fitted.warnings(fitted.read(folder.resolve("one.npy"))))
                .singleElement()
                .asString()
                .contains("multiplied these pixels by 255");
    }

    private static void assertIsTheSample(Dataset data) {
        Images images = (Images) data.samples();
        assertThat(images.describe()).isEqualTo("2 × 3 pixels");
        assertThat(images.pixels().row(1)).containsExactly(Arrays.copyOfRange(PIXELS, 6, 12), within(1e-4));
        assertThat(data.labels().classes()).containsExactly("3", "7");
        assertThat(data.labels().values()).containsExactly(0, 1);
    }

    private Dataset load(String images, String labels) {
        return new ImageSource(folder.resolve(images), Optional.of(folder.resolve(labels)), 10, Optional.empty())
                .load(Task.CLASSIFY, new Seed(0));
    }

    private void npy(String name, double[] values, int... shape) {
        NpyWriter.write(folder.resolve(name), NpyWriter.Type.FLOAT64, values, shape);
    }
}

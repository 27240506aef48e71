package org.meshc.runtime.data.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.lab.GreyPicture;
import org.meshc.runtime.math.Seed;

/** The files were saved by Pillow, tifffile and OpenCV, or put together from the TIFF standard. */
class PictureFileTest {
    private static final Path FOLDER = Path.of("src/test/resources/org/meshc/runtime/data/image");

    private static double[] levels(String name) {
        return GreyPicture.read(FOLDER.resolve(name)).levels();
    }

    @ParameterizedTest
    @CsvSource({
        "lzw16pred.tif, 0, 1, 2048, 4095",
        "zlib16pred.tif, 0, 1, 2048, 4095",
        "big.tif, 0, 1, 2048, 4095",
        "big-endian.tif, 0, 1, 2048, 4095",
        "packed12.tif, 0, 1, 2048, 4095",
        "packed10.tif, 0, 0, 512, 1023",
        "f16.tif, 0, 1, 2048, 4096",
        "f32.tif, -0.5, 0.5, 2047.5, 4094.5",
        "f64.tif, -0.5, 0.5, 2047.5, 4094.5",
        "u32.tif, 0, 1e6, 2048e6, 4095e6",
        "i8.tif, -5, -4, 43, 90",
        "i16.tif, -5, -4, 2043, 4090",
        "i32.tif, -5, -4, 2043, 4090",
        "cmyk.tif, 200, 200, 200, 200",
        "float16.npy, 0, 1, 2, 3"
    })
    void countsAreReadAsSaved(String name, double first, double second, double third, double fourth) {
        assertThat(levels(name)).startsWith(first, second, third, fourth);
    }

    @ParameterizedTest
    @ValueSource(strings = {"turned.jpg", "cmyk.jpg"})
    void aJpegIsReadAsViewersShowIt(String name) {
        assertThat(levels(name)).containsExactly(levels("plain.jpg"), within(3.0));
        assertThat(Images.read(List.of(FOLDER.resolve(name))).pixels().row(0))
                .containsExactly(levels("plain.jpg"), within(3.0));
    }

    @Test
    void everyOrientationComesOutUpright() {
        PictureFile pictures = PictureFile.open(FOLDER.resolve("orientations.tif"));
        assertThat(pictures.pages()).isEqualTo(8);
        for (int page = 0; page < 8; page++) {
            assertThat(pictures.page(page).width()).isEqualTo(3);
            assertThat(pictures.page(page).levels()).containsExactly(0, 1, 2, 3, 4, 5);
        }
    }

    @Test
    void aStackIsOneRowForEachPage(@TempDir Path folder) throws IOException {
        Path stack = FOLDER.resolve("stack.tif");
        Path labels = Files.writeString(folder.resolve("y.csv"), "n,label\n1,a\n2,b\n3,a\n4,b\n5,a\n");
        Images images = (Images) new ImageSource(stack, Optional.of(labels), 9, Optional.empty())
                .load(Task.CLASSIFY, new Seed(0))
                .samples();
        assertThat(images.rows()).isEqualTo(5);
        assertThat(images.pixels().row(4)[3]).isCloseTo(255 * 4099 / 65535.0, within(1e-5));
        assertThatThrownBy(() -> GreyPicture.read(stack)).hasMessageContaining("a stack of 5 images");
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain.jpg", "big.tif"})
    void aFileThatIsCutShortIsRefused(String name, @TempDir Path folder) throws IOException {
        byte[] whole = Files.readAllBytes(FOLDER.resolve(name));
        Path cut = Files.write(folder.resolve(name), Arrays.copyOf(whole, whole.length - 40));
        assertThatThrownBy(() -> GreyPicture.read(cut)).hasMessageContaining("damaged");
    }

    @Test
    void whiteIsTheTopOfThePackedDepth() {
        assertThat(Images.readStack(FOLDER.resolve("packed12.tif")).pixels().row(0)[3])
                .isEqualTo(255);
    }

    @Test
    void sixteenBitLevelsAreWrittenAsTheyAre(@TempDir Path folder) {
        new GreyPicture(1, 3, new double[] {0, 256, 1023}).write(folder.resolve("a.png"), 10);
        assertThat(GreyPicture.read(folder.resolve("a.png")).levels()).containsExactly(0, 256, 1023);
    }

    @Test
    void newPicturesTakeTheScaleOfTraining() {
        Images shares = new Images(1, 3, Features.stored(1, 3, new double[] {0, 0.2, 1}));
        Images levels = new Images(1, 3, Features.stored(1, 3, new double[] {0, 51, 255}));
        for (Images training : List.of(shares, levels)) {
            for (Images rows : List.of(shares, levels)) {
                assertThat(Pixels.fit(training, new int[] {0}).apply(rows).row(0))
                        .containsExactly(training.pixels().row(0), within(1e-12));
            }
        }
    }
}

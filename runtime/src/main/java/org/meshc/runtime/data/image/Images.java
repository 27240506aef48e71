package org.meshc.runtime.data.image;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.prepare.RawSamples;
import org.meshc.runtime.data.prepare.Recipe;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.task.Parallel;

/** Grey pictures of one size, with each picture's pixels row by row. Flattened pictures have a height of 1. */
public record Images(int height, int width, Features pixels) implements RawSamples {
    /** The level of white in picture files. */
    static final double WHITE = 255;

    /** Reads picture files as grey levels from 0 to 255, one row for each file. */
    static Images read(List<Path> files) {
        return read(files.size(), row -> PictureFile.single(files.get(row)), files::get);
    }

    /** The same with one row for each page. */
    static Images readStack(Path file) {
        PictureFile pictures = PictureFile.open(file);
        return read(pictures.pages(), pictures::page, row -> file);
    }

    private static Images read(int count, IntFunction<DecodedPicture> pages, IntFunction<Path> files) {
        DecodedPicture first = pages.apply(0);
        List<float[]> pictures = Parallel.map(count, row -> {
            DecodedPicture page = pages.apply(row);
            if (page.height() != first.height() || page.width() != first.width()) {
                String own = "this image has " + describe(page.height(), page.width());
                String other = files.apply(0).getFileName() + ", has " + describe(first.height(), first.width());
                throw InputException.badData(
                        files.apply(row), own + ", but the first, in " + other + "; resize them to one size");
            }
            return page.brightness();
        });
        return new Images(
                first.height(), first.width(), Features.computed(count, first.levels().length, (row, into) -> {
                    float[] grey = pictures.get(row);
                    for (int pixel = 0; pixel < grey.length; pixel++) {
                        into[pixel] = grey[pixel];
                    }
                }));
    }

    @Override
    public int rows() {
        return pixels.rows();
    }

    @Override
    public Recipe firstStep() {
        return (samples, training) -> Pixels.fit((Images) samples, training);
    }

    String describe() {
        return describe(height, width);
    }

    static String describe(int height, int width) {
        return (height == 1 ? "" : height + " × ") + width + " pixels";
    }

    /** The brightness of a colour, by the weights of ITU-R BT.601. */
    static double grey(double red, double green, double blue) {
        return green + 0.299 * (red - green) + 0.114 * (blue - green);
    }
}

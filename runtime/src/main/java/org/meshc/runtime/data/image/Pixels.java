package org.meshc.runtime.data.image;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.prepare.Preparation;
import org.meshc.runtime.data.prepare.Scale;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.modelfile.archive.Archive;

/**
 * Takes each pixel as a feature.
 *
 * @param range from the darkest to the brightest pixel of the training rows
 */
public record Pixels(int height, int width, Interval range) implements Preparation {
    public static final String KIND = "pixels";

    /** New pictures whose range differs by this factor are on another scale, such as 0 to 1 against 0 to 255. */
    private static final double OTHER_SCALE = 8;

    static Pixels fit(Images images, int[] training) {
        return new Pixels(images.height(), images.width(), Scale.rangeOfAll(images.pixels(), training));
    }

    @Override
    public Features apply(Samples samples) {
        Images images = (Images) samples;
        boolean flattened = height == 1 || images.height() == 1;
        if (images.pixels().width() != height * width || (!flattened && images.height() != height)) {
            throw new InputException(
                    InputException.Kind.BAD_DATA,
                    "these images have " + images.describe() + ", but the training images had "
                            + Images.describe(height, width) + "; resize them");
        }
        double factor = conversion(images);
        return Features.pictures(images.rows(), height, width, range, (row, into) -> {
            images.pixels().fill(row, into);
            for (int pixel = 0; factor != 1 && pixel < height * width; pixel++) {
                into[pixel] *= factor;
            }
        });
    }

    /** The factor between the two usual scales, 0 to 1 and 0 to 255, where training had one and these have the other. */
    private double conversion(Images images) {
        boolean trainedOnShares = range.low() >= 0 && range.high() > 1 / OTHER_SCALE && range.high() <= 1;
        boolean trainedOnLevels =
                range.low() >= 0 && range.high() > Images.WHITE / OTHER_SCALE && range.high() <= Images.WHITE;
        double ceiling = trainedOnShares ? Images.WHITE : 1;
        double high = 0;
        boolean fractions = false;
        double[] values = new double[images.pixels().width()];
        for (int row = 0; (trainedOnShares || trainedOnLevels) && row < images.rows(); row++) {
            images.pixels().fill(row, values);
            for (double value : values) {
                if (value < 0 || value > ceiling) {
                    return 1;
                }
                high = Math.max(high, value);
                fractions |= value != Math.rint(value);
            }
        }
        if (trainedOnShares) {
            return high > Images.WHITE / OTHER_SCALE ? 1 / Images.WHITE : 1;
        }
        return fractions && high > 1 / OTHER_SCALE ? Images.WHITE : 1;
    }

    @Override
    public List<String> warnings(Samples samples) {
        Images images = (Images) samples;
        double factor = conversion(images);
        if (factor != 1) {
            return List.of((factor > 1 ? "multiplied" : "divided")
                    + " these pixels by 255, to match the scale of the training images");
        }
        int[] rows = IntStream.range(0, images.rows()).toArray();
        Interval found = Scale.rangeOfAll(images.pixels(), rows);
        double ratio = found.length() / range.length();
        String warning = "these pixel values range from " + found.low() + " to " + found.high()
                + ", but the training values from " + range.low() + " to " + range.high()
                + "; put them on the same scale";
        return ratio < OTHER_SCALE && ratio > 1 / OTHER_SCALE ? List.of() : List.of(warning);
    }

    @Override
    public Samples read(Path file) {
        return ImageSource.unlabelled(file, height, width);
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void save(Archive archive) {
        archive.putInts("shape", height, width).putDoubles("range", range.low(), range.high());
    }

    public static Pixels load(Archive archive) {
        int[] shape = archive.ints("shape", 2);
        archive.require(shape[0] > 0 && shape[1] > 0 && (long) shape[0] * shape[1] <= Integer.MAX_VALUE, "shape");
        double[] range = archive.doubles("range", 2);
        return new Pixels(shape[0], shape[1], new Interval(range[0], range[1]));
    }
}

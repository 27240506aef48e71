package org.meshc.runtime.data.image;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.SparseRow;
import org.meshc.runtime.data.prepare.Preparation;
import org.meshc.runtime.data.prepare.Recipe;
import org.meshc.runtime.modelfile.archive.Archive;

/**
 * Fits pictures onto a grid of another size, in its middle and in their own proportions. Each cell is the mean of the area
 * that it covers, so a whole factor gives plain blocks.
 *
 * @param height of the pictures, as is {@code width}
 * @param range of the pixels. The cells around the picture have its low end
 */
public record Resize(int height, int width, int rows, int columns, Interval range) implements Preparation {
    public static final String KIND = "resize";

    /** Resizes rows that are pictures, and leaves all others as they are. */
    public record Onto(int rows, int columns) implements Recipe {
        @Override
        public boolean appliesTo(Samples samples) {
            return samples instanceof Features pixels
                    && pixels.height() > 1
                    && (pixels.height() != rows || pixels.width() != rows * columns);
        }

        @Override
        public Preparation fit(Samples samples, int[] training) {
            Features pixels = (Features) samples;
            Interval range = pixels.range().orElseThrow();
            return new Resize(pixels.height(), pixels.width() / pixels.height(), rows, columns, range);
        }
    }

    @Override
    public Features apply(Samples samples) {
        Features pictures = (Features) samples;
        double zoom = Math.min((double) rows / height, (double) columns / width);
        List<SparseRow> down = overlaps(height, zoom);
        List<SparseRow> across = overlaps(width, zoom);
        int corner = (rows - down.size()) / 2 * columns + (columns - across.size()) / 2;
        return Features.pictures(pictures.rows(), rows, columns, range, (row, into) -> {
            double[] picture = pictures.row(row);
            double[] line = new double[width];
            Arrays.fill(into, 0, rows * columns, range.low());
            for (int y = 0; y < down.size(); y++) {
                SparseRow lines = down.get(y);
                Arrays.setAll(line, x -> mean(lines, picture, x, width));
                for (int x = 0; x < across.size(); x++) {
                    into[corner + y * columns + x] = mean(across.get(x), line, 0, 1);
                }
            }
        });
    }

    private static double mean(SparseRow shares, double[] values, int start, int stride) {
        double sum = 0;
        for (int entry = 0; entry < shares.indices().length; entry++) {
            sum += shares.values()[entry] * values[start + stride * shares.indices()[entry]];
        }
        return sum;
    }

    /** For each cell along one axis, the share of it that each pixel covers. Both are measured in whole units. */
    private static List<SparseRow> overlaps(long pixels, double zoom) {
        long cells = Math.max(1, Math.round(pixels * zoom));
        return LongStream.range(0, cells)
                .mapToObj(cell -> {
                    long from = cell * pixels;
                    long to = from + pixels;
                    int[] covered = IntStream.rangeClosed((int) (from / cells), (int) ((to - 1) / cells))
                            .toArray();
                    IntToDoubleFunction share = pixel ->
                            (Math.min(to, (pixel + 1) * cells) - Math.max(from, pixel * cells)) / (double) pixels;
                    return new SparseRow(
                            covered, Arrays.stream(covered).mapToDouble(share).toArray());
                })
                .toList();
    }

    @Override
    public List<String> notes() {
        return List.of("the images of " + Images.describe(height, width) + " are resized to " + rows + " × " + columns
                + " modes");
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void save(Archive archive) {
        archive.putInts("shapes", height, width, rows, columns).putDoubles("range", range.low(), range.high());
    }

    public static Resize load(Archive archive) {
        int[] shapes = archive.ints("shapes", 4);
        archive.require(
                Arrays.stream(shapes).allMatch(side -> side > 0) && (long) shapes[2] * shapes[3] <= Integer.MAX_VALUE,
                "shapes");
        double[] range = archive.doubles("range", 2);
        return new Resize(shapes[0], shapes[1], shapes[2], shapes[3], new Interval(range[0], range[1]));
    }
}

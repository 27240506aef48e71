package org.meshc.runtime.lab.measured;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.GreyPicture;

/**
 * How a camera's frames become a plane's pixels.
 *
 * @param regions left, top, width and height in the camera's pixels: none for whole frames, four for all planes, or four for each
 * @param bin the camera pixels along one side of a plane's pixel, which reads their mean
 * @param darks frames taken without light, which are subtracted: none, one for all planes, or one for each
 */
public record CameraView(List<Integer> regions, int bin, List<Path> darks) {
    public static final CameraView WHOLE = new CameraView(List.of(), 1, List.of());
    public static final int REGION_NUMBERS = 4;

    /** Gives a plane's pixels, row by row, for the number of a frame in its recording. */
    IntFunction<double[]> pixels(Bench bench, int plane, CameraRecording recording) {
        int planes = bench.planes().size();
        if (!List.of(0, REGION_NUMBERS, REGION_NUMBERS * planes).contains(regions.size())
                || !List.of(0, 1, planes).contains(darks.size())) {
            throw new InputException(
                    InputException.Kind.BAD_READINGS,
                    "give one region and one dark frame for all planes, or one for each of the " + planes);
        }
        Optional<GreyPicture> dark =
                darks.isEmpty() ? Optional.empty() : Optional.of(GreyPicture.read(darks.get(plane % darks.size())));
        int height = bench.height(bench.planes().get(plane));
        int width = bench.width(bench.planes().get(plane));
        return number -> {
            GreyPicture frame = recording.frames().apply(number);
            Path file = recording.files().apply(number);
            int first = regions.isEmpty() ? 0 : REGION_NUMBERS * plane % regions.size();
            List<Integer> region = regions.isEmpty()
                    ? List.of(0, 0, frame.width(), frame.height())
                    : regions.subList(first, first + REGION_NUMBERS);
            if (dark.filter(picture -> !picture.size().equals(frame.size())).isPresent()) {
                throw fault(
                        "this image has " + frame.size() + ", but the dark frame has "
                                + dark.get().size(),
                        file);
            }
            if ((long) region.get(0) + region.get(2) > frame.width()
                    || (long) region.get(1) + region.get(3) > frame.height()) {
                throw fault("the region " + region + " extends beyond this image of " + frame.size(), file);
            }
            if (region.get(2) != (long) width * bin || region.get(3) != (long) height * bin) {
                throw fault(
                        region.get(2) + " × " + region.get(3) + " camera pixels in bins of " + bin
                                + " do not make plane " + plane + "'s " + width + " × " + height
                                + "; choose a region of " + (long) width * bin + " × " + (long) height * bin
                                + ", or another bin",
                        file);
            }
            double[] pixels = new double[height * width];
            add(frame, region, 1, pixels);
            dark.ifPresent(picture -> add(picture, region, -1, pixels));
            if (!Arrays.stream(pixels).allMatch(Double::isFinite)) {
                throw fault("a pixel of this image or of the dark frame is not a finite number", file);
            }
            return pixels;
        };
    }

    private void add(GreyPicture picture, List<Integer> region, double sign, double[] pixels) {
        int width = region.get(2);
        for (int y = 0; y < region.get(3); y++) {
            int start = (region.get(1) + y) * picture.width() + region.get(0);
            for (int x = 0; x < width; x++) {
                pixels[y / bin * (width / bin) + x / bin] += sign * picture.levels()[start + x] / bin / bin;
            }
        }
    }

    static InputException fault(String message, Path file) {
        return new InputException(InputException.Kind.BAD_READINGS, message, file);
    }
}

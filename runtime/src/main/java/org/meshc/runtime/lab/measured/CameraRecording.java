package org.meshc.runtime.lab.measured;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.data.image.PictureFile;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.InputFile;
import org.meshc.runtime.io.InputSnapshot;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;
import org.meshc.runtime.lab.GreyPicture;
import org.meshc.runtime.text.Wording;

/**
 * All that one camera recorded.
 *
 * @param files where each frame is, for messages
 */
record CameraRecording(IntFunction<GreyPicture> frames, IntFunction<Path> files) {
    private static final List<String> ENDINGS =
            Stream.concat(PictureFile.ENDINGS.stream(), Stream.of(".npy")).toList();
    private static final Pattern NUMBER = Pattern.compile("(?<!\\d)(\\d{1,9})\\.\\w+$");

    /** A folder or a stack of pictures is one recording. An array {@code [frame, y, x]} is one, and {@code [frame, plane, y, x]} several. */
    static List<CameraRecording> read(Path path, int count) {
        if (Files.isDirectory(path)) {
            return List.of(ofFolder(path, count));
        }
        return InputFile.hasEnding(path, PictureFile.ENDINGS) ? List.of(ofStack(path, count)) : ofArray(path, count);
    }

    private static CameraRecording ofStack(Path file, int count) {
        PictureFile stack = PictureFile.open(file);
        if (stack.pages() != count) {
            throw CameraView.fault(
                    "it has " + Wording.count(stack.pages(), "page") + ", but the manifest has "
                            + Wording.count(count, "frame"),
                    file);
        }
        return new CameraRecording(frame -> GreyPicture.of(stack.page(frame), file), frame -> file);
    }

    private static CameraRecording ofFolder(Path folder, int count) {
        Path[] files = new Path[count];
        for (Path file : pictures(folder)) {
            Matcher number = NUMBER.matcher(String.valueOf(file.getFileName()));
            if (number.find()) {
                int frame = Integer.parseInt(number.group(1));
                if (frame >= count) {
                    throw CameraView.fault(
                            "the manifest has only the frames 0 to " + (count - 1) + "; number the images from 0",
                            file);
                }
                if (files[frame] != null) {
                    throw CameraView.fault("frame " + frame + " is already in " + files[frame].getFileName(), file);
                }
                files[frame] = file;
            }
        }
        List<String> missing = IntStream.range(0, count)
                .filter(frame -> files[frame] == null)
                .mapToObj(String::valueOf)
                .toList();
        if (!missing.isEmpty()) {
            throw CameraView.fault(
                    "there is no image for frame " + Wording.listed(missing)
                            + "; each name must end in its frame's number, as 000007.png does",
                    folder);
        }
        return new CameraRecording(frame -> GreyPicture.read(files[frame]), frame -> files[frame]);
    }

    private static List<Path> pictures(Path folder) {
        try {
            return InputSnapshot.list(folder).stream()
                    .filter(file -> InputFile.hasEnding(file, ENDINGS)
                            && !String.valueOf(file.getFileName()).startsWith("."))
                    .toList();
        } catch (IOException failure) {
            throw InputException.unreadable(folder, failure);
        }
    }

    private static List<CameraRecording> ofArray(Path file, int count) {
        NpyArray array = NpyReader.read(file);
        List<Integer> shape = array.shape();
        if (shape.size() < 3 || shape.size() > 4 || shape.get(0) != count || array.imaginary() != null) {
            throw CameraView.fault(
                    "its shape is " + array.describeShape() + ", but the manifest needs real numbers (" + count
                            + ", y, x) or (" + count + ", planes, y, x)",
                    file);
        }
        int planes = shape.size() == 4 ? shape.get(1) : 1;
        int height = shape.get(shape.size() - 2);
        int width = shape.get(shape.size() - 1);
        return IntStream.range(0, planes)
                .mapToObj(plane -> new CameraRecording(
                        frame -> {
                            int start = (frame * planes + plane) * height * width;
                            return new GreyPicture(
                                    height, width, Arrays.copyOfRange(array.real(), start, start + height * width));
                        },
                        frame -> file))
                .toList();
    }
}

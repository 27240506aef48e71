package org.meshc.runtime.lab.frames;

import java.nio.file.Path;
import java.util.Locale;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.meshc.runtime.io.OutputFolder;
import org.meshc.runtime.task.Parallel;

/** A folder with one file for each frame, named by its number. */
public record FrameFolder(Path folder, String ending) {
    public static final String NAME = "frames";

    public static FrameFolder in(Path parent, String ending) {
        return new FrameFolder(parent.resolve(NAME), ending);
    }

    /** Claims the names of this many frames, in place of all that an earlier export left. */
    public void expect(int count, OutputFolder output) {
        output.retire(folder);
        IntStream.range(0, count).forEach(frame -> output.expect(file(frame)));
    }

    public Path file(int frame) {
        return folder.resolve(String.format(Locale.ROOT, "%06d%s", frame, ending));
    }

    /** Writes every frame, and names the folder. */
    public String write(int count, ObjIntConsumer<Path> writer) {
        Parallel.forEach(count, frame -> writer.accept(file(frame), frame));

        return folder.getFileName() + "/";
    }
}

package org.meshc.runtime.data.image;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.task.Parallel;

/** Reads picture files as rows of grey levels from 0 to 255. */
final class Pictures {
    private Pictures() {}

    /** One row for each file. */
    static Images read(List<Path> files) {
        return read(files.size(), row -> PictureFile.single(files.get(row)), files::get);
    }

    /** One row for each page. */
    static Images stack(Path file) {
        PictureFile pictures = PictureFile.open(file);
        return read(pictures.pages(), pictures::page, row -> file);
    }

    private static Images read(int count, IntFunction<DecodedPicture> pages, IntFunction<Path> files) {
        DecodedPicture first = pages.apply(0);
        List<float[]> pictures = Parallel.map(count, row -> {
            DecodedPicture page = pages.apply(row);
            if (page.height() != first.height() || page.width() != first.width()) {
                String other = "the first, in " + files.apply(0).getFileName() + ", has "
                        + Images.describe(first.height(), first.width());
                String own = "this picture has " + Images.describe(page.height(), page.width());
                throw InputException.badData(files.apply(row), own + ", but " + other + "; resize them to one size");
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
}

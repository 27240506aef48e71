package org.meshc.runtime.modelfile;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.meshc.runtime.data.image.Pixels;
import org.meshc.runtime.data.image.Resize;
import org.meshc.runtime.data.prepare.Differences;
import org.meshc.runtime.data.prepare.Preparation;
import org.meshc.runtime.data.prepare.Projection;
import org.meshc.runtime.data.prepare.Scaling;
import org.meshc.runtime.data.table.Columns;
import org.meshc.runtime.data.table.Lags;
import org.meshc.runtime.data.text.TfIdf;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.bench.BenchArchive;
import org.meshc.runtime.learn.bench.BenchOptics;
import org.meshc.runtime.learn.mesh.MeshOptics;
import org.meshc.runtime.learn.mesh.ReservoirOptics;
import org.meshc.runtime.modelfile.archive.Archive;

/** Every kind of preparation and optics that a model may hold. Only the classes of the kinds in use are loaded. */
final class Loaders {
    private Loaders() {}

    static Preparation preparation(String kind, Archive archive, Path file) {
        return switch (kind) {
            case Columns.KIND -> Columns.load(archive);
            case Lags.KIND -> Lags.load(archive);
            case Projection.KIND -> Projection.load(archive);
            case Pixels.KIND -> Pixels.load(archive);
            case Differences.KIND -> Differences.load(archive);
            case Resize.KIND -> Resize.load(archive);
            case TfIdf.KIND -> TfIdf.load(archive);
            case Scaling.KIND -> Scaling.load(archive);
            default -> throw ModelFile.newer("it prepares its data with `" + kind + "`", file);
        };
    }

    /** How many values the steps make of a sample, or 0 if one of them does not take what the one before gives. */
    static int width(List<Preparation> steps) {
        Preparation first = steps.isEmpty() ? null : steps.get(0);
        int width = first instanceof Columns columns
                ? columns.width()
                : first instanceof Lags lags
                        ? lags.width()
                        : first instanceof Pixels pixels
                                ? pixels.height() * pixels.width()
                                : first instanceof TfIdf words
                                        ? words.encoding().width()
                                        : 0;
        for (int index = 1; index < steps.size(); index++) {
            if (steps.get(index) instanceof Projection projection && projection.means().length == width) {
                width = projection.axes().length / width;
            } else if (steps.get(index) instanceof Resize resize && (long) resize.height() * resize.width() == width) {
                width = resize.rows() * resize.columns();
            } else if (steps.get(index) instanceof Differences changes) {
                if (!(index == 1 && first instanceof Lags lags && lags.lags() == changes.lags())
                        || Arrays.stream(changes.lastValues()).anyMatch(at -> at >= lags.width())) {
                    return 0;
                }
            } else if (!(steps.get(index) instanceof Scaling scaling
                    && (scaling.gains().length == 1 || scaling.gains().length == width))) {
                return 0;
            }
        }
        return width;
    }

    static Optics optics(String kind, Archive archive, Path file) {
        return switch (kind) {
            case BenchOptics.KIND -> BenchArchive.load(archive);
            case MeshOptics.KIND -> MeshOptics.load(archive);
            case ReservoirOptics.KIND -> ReservoirOptics.load(archive);
            default -> throw ModelFile.newer("its optics are of the kind `" + kind + "`", file);
        };
    }
}

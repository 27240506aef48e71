package org.meshc.runtime.modelfile;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.meshc.runtime.data.prepare.Preparation;
import org.meshc.runtime.data.prepare.Preparations;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.learn.Model;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.OutputLayer;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.modelfile.archive.Archive;
import org.meshc.runtime.modelfile.archive.ArchiveFile;

/** Saves and loads {@code model.npz}. */
public final class ModelFile {
    public static final String NAME = "model.npz";

    /** Goes up whenever an earlier release would misread the file. Every earlier version must still load. */
    static final int VERSION = 4;

    private static final String VERSION_KEY = "meshc_model_version";

    private ModelFile() {}

    public static void write(Path file, Model model) {
        Archive archive = new Archive(file);
        save(model, archive);
        ArchiveFile.write(archive);
    }

    /** Puts the model into an archive, which may hold more. */
    public static void save(Model model, Archive archive) {
        archive.putInts(VERSION_KEY, VERSION)
                .putText("label", model.label())
                .putTexts("classes", model.classes())
                .putTexts("targets", model.targets())
                .putInts("posteriors", model.head().posteriors() ? 1 : 0)
                .putLong("noise_seed", model.noise().key());
        List<Preparation> steps = model.preparation().steps();
        archive.putTexts("preparation", steps.stream().map(Preparation::kind).toList());
        for (int step = 0; step < steps.size(); step++) {
            steps.get(step).save(archive.child("preparation" + step));
        }
        archive.putText("optics", model.optics().kind());
        model.optics().save(archive.child("optics"));
        List<Readout> members = model.head().members();
        archive.putInts("members", members.size());
        for (int member = 0; member < members.size(); member++) {
            save(members.get(member), archive.child("member" + member));
        }
        save(model.head().last(), archive.child("readout"));
    }

    public static Model read(Path file) {
        return load(ArchiveFile.read(file), file);
    }

    /** Takes the model from the archive that was read from this file. */
    public static Model load(Archive archive, Path file) {
        Migrations.upgrade(archive, version(archive, file));
        List<String> kinds = archive.texts("preparation");
        List<Preparation> steps = IntStream.range(0, kinds.size())
                .mapToObj(step -> Loaders.preparation(
                        kinds.get(step), archive.child("preparation" + step).finite(), file))
                .toList();
        Optics optics =
                Loaders.optics(archive.text("optics"), archive.child("optics").finite(), file);
        int width = Loaders.width(steps);
        archive.require(width > 0 && width <= optics.encoders(), "preparation");
        List<String> classes = archive.texts("classes");
        archive.require(classes.stream().distinct().count() == classes.size(), "classes");
        List<String> targets = archive.texts("targets");
        archive.require(targets.isEmpty() || classes.isEmpty(), "targets");
        OutputLayer head = loadOutputLayer(archive, optics, Math.max(targets.size(), Targets.count(classes.size())));
        Preparations preparation = new Preparations(steps);
        preparation
                .differences()
                .ifPresent(step -> archive.require(
                        classes.isEmpty() && step.lastValues().length == Math.max(1, targets.size()), "preparation"));
        // With one class there is nothing to learn.
        archive.require(
                classes.size() != 1 || CommonOps_DDRM.elementMaxAbs(head.last().weights()) == 0, "classes");
        return new Model(
                preparation,
                optics,
                new Seed(archive.longInteger("noise_seed")),
                head,
                classes,
                archive.text("label"),
                targets);
    }

    private static OutputLayer loadOutputLayer(Archive archive, Optics optics, int targets) {
        int count = archive.integer("members");
        archive.require(count == 0 || count == optics.members(), "members");
        List<Readout> members = IntStream.range(0, count)
                .mapToObj(member -> load(archive.child("member" + member), targets, optics.channels() / count))
                .toList();
        return new OutputLayer(
                members,
                load(archive.child("readout"), targets, count == 0 ? optics.channels() : count * targets),
                archive.integer("posteriors") != 0);
    }

    private static int version(Archive archive, Path file) {
        if (!archive.has(VERSION_KEY)) {
            throw ArchiveFile.foreign(file);
        }
        int version = archive.integer(VERSION_KEY);
        archive.require(version > 0, VERSION_KEY);
        if (version > VERSION) {
            throw newer("its format is version " + version + ", and this one reads up to " + VERSION, file);
        }
        return version;
    }

    static InputException newer(String evidence, Path file) {
        return new InputException(
                InputException.Kind.BAD_MODEL, "a newer meshc wrote this model: " + evidence + "; update meshc", file);
    }

    private static void save(Readout readout, Archive archive) {
        archive.putDoubles("weights", readout.weights().data)
                .putDoubles("intercepts", readout.intercepts())
                .putDoubles("lambda", readout.lambda());
    }

    private static Readout load(Archive archive, int targets, int channels) {
        double[] weights = archive.finite().doubles("weights");
        archive.require(weights.length == (long) targets * channels, "weights");
        return new Readout(
                DMatrixRMaj.wrap(targets, channels, weights),
                archive.doubles("intercepts", targets),
                archive.number("lambda"));
    }
}

package org.meshc.runtime.lab.model;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.lab.drive.CalibrationArchive;
import org.meshc.runtime.lab.drive.Heaters;
import org.meshc.runtime.lab.measured.CameraView;
import org.meshc.runtime.lab.measured.Measurement;
import org.meshc.runtime.learn.Model;
import org.meshc.runtime.learn.Trial;
import org.meshc.runtime.modelfile.ModelFile;
import org.meshc.runtime.modelfile.archive.Archive;
import org.meshc.runtime.modelfile.archive.ArchiveFile;

/**
 * A model with all that a device needs of it. The file is the same {@code model.npz}, with more arrays under {@code lab/}.
 *
 * @param measured how its readings were taken, if the readout was trained on a device
 */
public record LabModel(Model model, KnownRows known, Optional<Calibration> calibration, Optional<CameraView> measured) {
    public static LabModel of(Trial trial, Optional<Calibration> calibration, Optional<Measurement> measurement) {
        return new LabModel(
                trial.model(), KnownRows.of(trial.problem()), calibration, measurement.map(Measurement::view));
    }

    public void write(Path file) {
        ArchiveFile.write(archive(file));
    }

    /** The bytes of its file. */
    public byte[] bytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ArchiveFile.write(archive(Path.of(ModelFile.NAME)), bytes);
        return bytes.toByteArray();
    }

    private Archive archive(Path file) {
        Archive archive = new Archive(file);
        ModelFile.save(model, archive);
        Archive lab = archive.child("lab");
        known.save(lab);
        calibration.ifPresent(table -> CalibrationArchive.save(table, lab.child("calibration")));
        measured.ifPresent(view -> lab.child("measured")
                .putInts("bin", view.bin())
                .putInts("regions", view.regions())
                .putTexts(
                        "darks",
                        view.darks().stream()
                                .map(dark -> String.valueOf(dark.getFileName()))
                                .toList()));
        return archive;
    }

    /** Reads a model's file, or the one in a folder. */
    public static LabModel read(Path path) {
        Path file = Files.isDirectory(path) ? path.resolve(ModelFile.NAME) : path;
        if (!Files.exists(file) && Files.exists(path.resolve("results.json"))) {
            throw new InputException(
                    InputException.Kind.BAD_MODEL,
                    "this folder holds a study, with a model in the folder of each point; name one of those",
                    path);
        }
        Archive archive = ArchiveFile.read(file);
        Model model = ModelFile.load(archive, file);
        Archive lab = archive.child("lab");
        Optional<Calibration> calibration = model.optics()
                .firstCircuit()
                .filter(circuit -> lab.has("calibration/heaters"))
                .map(circuit -> CalibrationArchive.load(lab.child("calibration"), new Heaters(circuit.wiring()), file));
        return new LabModel(
                model,
                lab.has("hashes") ? KnownRows.load(lab) : new KnownRows(List.of()),
                calibration,
                lab.has("measured/bin") ? Optional.of(view(lab.child("measured"))) : Optional.empty());
    }

    private static CameraView view(Archive archive) {
        return new CameraView(
                Arrays.stream(archive.indices("regions", Integer.MAX_VALUE))
                        .boxed()
                        .toList(),
                archive.integer("bin"),
                archive.texts("darks").stream().map(Path::of).toList());
    }
}

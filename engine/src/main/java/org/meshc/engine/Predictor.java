package org.meshc.engine;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.output.HiddenFile;
import org.meshc.engine.run.Execution;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.lab.frames.Manifest;
import org.meshc.runtime.lab.measured.CameraView;
import org.meshc.runtime.lab.measured.Measurement;
import org.meshc.runtime.lab.model.DevicePrediction;
import org.meshc.runtime.lab.model.LabModel;
import org.meshc.runtime.learn.Model;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readings.Readings;

/** Runs a saved model on new rows, through its simulated optics or what a device recorded. */
final class Predictor {
    private Predictor() {}

    static void predict(PredictRequest request, Execution execution) {
        LabModel saved = LabModel.read(request.model());
        Optional<Measurement> measurement = request.device().map(device -> measurement(device, saved));
        if (measurement.isEmpty() && saved.measured().isPresent() && !request.simulated()) {
            throw new UsageException(
                    "this model was trained on a device, which may differ from the simulation; give its"
                            + " --readings, or use --simulated");
        }
        Model model = saved.model();
        if (request.scores() && model.classes().isEmpty()) {
            throw new UsageException("--scores is for classes, and this model predicts numbers");
        }
        request.hidden().ifPresent(file -> HiddenFile.requireSafe(file, inputs(request)));
        Samples samples = NewRows.read(request.data(), model.preparation(), model::warnings, execution.log());
        Workspace workspace = Workspace.of(execution.observer().progress(), Optional.empty());
        Readings readings;
        if (measurement.isEmpty()) {
            readings = (request.noise() ? model : model.noiseless()).read(samples, workspace);
        } else if (saved.measured().isEmpty() && request.device().orElseThrow().gains()) {
            // Only a readout that was trained on the device has its gains built in.
            DevicePrediction device = DevicePrediction.of(model, measurement.get(), samples, workspace);
            execution.document().set("gains", Json.numbers(device.gains()));
            readings = device.readings();
        } else {
            readings = model.optics()
                    .measured(measurement.get(), model.preparation().apply(samples), workspace.progress());
        }
        Labels predictions = model.predict(readings, samples, workspace.progress());
        double[][] scores = request.scores() ? model.scores(readings, samples.rows()) : new double[0][];
        request.hidden().ifPresent(file -> HiddenFile.write(file, readings, samples.rows()));
        describe(predictions, scores, execution.document().put("label", model.label()));
        execution.observer().predicted(predictions, scores);
    }

    private static List<Path> inputs(PredictRequest request) {
        List<Path> inputs = new ArrayList<>(List.of(request.model(), request.data()));
        request.device().ifPresent(device -> {
            inputs.addAll(device.readings());
            inputs.addAll(device.darks());
            inputs.add(
                    device.manifest().orElseGet(() -> device.readings().get(0).resolveSibling(Manifest.FILE)));
        });
        return inputs;
    }

    private static Measurement measurement(PredictRequest.Recording device, LabModel saved) {
        CameraView trained = saved.measured().orElse(CameraView.WHOLE);
        if (!trained.darks().isEmpty() && device.darks().isEmpty()) {
            throw new UsageException("this model was trained with a dark frame subtracted; give one with --dark");
        }
        CameraView view = new CameraView(
                device.regions().isEmpty() ? trained.regions() : device.regions(),
                UsageException.within("bin", 1, Integer.MAX_VALUE, device.bin().orElse(trained.bin())),
                device.darks());
        return new Measurement(device.readings(), device.manifest(), view);
    }

    private static void describe(Labels predictions, double[][] scores, ObjectNode document) {
        ArrayNode array = document.putArray("predicted");
        for (int row = 0; row < predictions.rows(); row++) {
            double[] values = predictions.select(predictions.values(), new int[] {row});
            if (predictions.task() == Task.CLASSIFY) {
                array.add(predictions.text(values[0]));
            } else if (values.length == 1) {
                array.add(values[0]);
            } else {
                array.add(Json.numbers(values));
            }
        }
        if (predictions.width() > 1) {
            document.set("targets", Json.strings(predictions.targets()));
        }
        if (scores.length > 0) {
            document.set("classes", Json.strings(predictions.classes()));
            Arrays.stream(scores).map(Json::numbers).forEach(document.putArray("scores")::add);
        }
    }
}

package org.meshc.compiler.lab;

import java.nio.file.Path;
import java.util.List;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Types;
import org.meshc.runtime.lab.measured.CameraView;
import org.meshc.runtime.lab.measured.Measurement;

/** {@code measured(…)}, the value of a train block's {@code readings}. */
public final class MeasuredBuiltin {
    private static final Parameter<List<Path>> FILE = Parameter.required(
            "file",
            Types.PATH.oneOrMany().limited(files -> !files.isEmpty(), "at least one"),
            "for a circuit, a table of powers; for a bench, a .npy array or one folder of images per plane");
    private static final Parameter<Path> MANIFEST = Parameter.optional(
            "manifest", Types.PATH, "the export's manifest; by default manifest.csv beside the readings");
    private static final Parameter<List<Integer>> REGION = Parameter.optional(
            "region",
            Types.atLeast(0)
                    .oneOrMany()
                    .where(numbers -> numbers.size() % CameraView.REGION_NUMBERS == 0, "[left, top, width, height]")
                    .describedAs("[left, top, width, height], or one per plane"),
            "the camera pixels that a plane covers; all by default");
    private static final Parameter<Integer> BIN =
            Parameter.withDefault("bin", Types.atLeast(1), Quantity.of(1), "camera pixels per side of a plane's pixel");
    private static final Parameter<List<Path>> DARK =
            Parameter.optional("dark", Types.PATH.oneOrMany(), "a dark frame, or one per plane");

    public static final Builtin MEASURED = Builtin.declare(
                    "measured", "Readings that real detectors or cameras recorded for the frames of `meshc export`.")
            .as(
                    List.of(FILE, MANIFEST, REGION, BIN, DARK),
                    call -> new Opaque(
                            "measured readings",
                            "measured(…)",
                            new Measurement(
                                    call.get(FILE),
                                    call.find(MANIFEST),
                                    new CameraView(
                                            call.find(REGION).orElse(List.of()),
                                            call.get(BIN),
                                            call.find(DARK).orElse(List.of())))));

    private MeasuredBuiltin() {}
}

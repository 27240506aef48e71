package org.meshc.cli.mutation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Small files that work, and the command lines that read them. */
final class Corpus {
    /** A command line, in which {@code FILE} stands for the mutant of one original. */
    record Use(String original, String command) {
        /** The words of the command, with names of files taken as within a folder. */
        List<String> arguments(Path folder) {
            return Stream.of(command.replace("FILE", mutant()).split(" ", -1))
                    .map(word -> word.matches("[\\w/]+\\.[a-z]+|out")
                            ? folder.resolve(word).toString()
                            : word)
                    .toList();
        }

        String mutant() {
            return "mutant" + original.substring(original.lastIndexOf('.'));
        }
    }

    enum Kind {
        PROGRAMS,
        MODELS,
        ARRAYS,
        TABLES,
        PICTURES
    }

    private static final List<String> CIRCUITS = List.of(
            "parts.mesh",
            "by_hand.mesh",
            "routes.mesh",
            "stages.mesh",
            "delay.mesh",
            "unitary.mesh",
            "numbers.mesh",
            "real.mesh",
            "states.mesh",
            "link.mesh",
            "fitted.mesh");
    private static final List<String> LEARNERS = List.of(
            "mesh.mesh",
            "regress.mesh",
            "bench.mesh",
            "words.mesh",
            "study.mesh",
            "frames.mesh",
            "classes.mesh",
            "reservoir.mesh",
            "series.mesh");

    private Corpus() {}

    static List<Use> uses(Kind kind) {
        Stream<Use> uses = switch (kind) {
            case PROGRAMS ->
                Stream.of(
                                each(CIRCUITS, "check FILE"),
                                each(CIRCUITS, "check FILE --json"),
                                each(CIRCUITS, "simulate FILE --sweep 1549nm:1551nm:5 -o out"),
                                each(
                                        List.of("link.mesh"),
                                        "simulate FILE --rf 0GHz:9GHz:4 --drive drive.csv --noise -o out",
                                        "FILE --drive prbs:10GHz:16 -o out"),
                                each(LEARNERS, "check FILE"),
                                each(LEARNERS, "train FILE --json -o out"),
                                each(
                                        List.of(
                                                "parts.mesh",
                                                "by_hand.mesh",
                                                "routes.mesh",
                                                "unitary.mesh",
                                                "fitted.mesh",
                                                "mesh.mesh",
                                                "regress.mesh",
                                                "bench.mesh",
                                                "study.mesh"),
                                        "FILE -o out"),
                                each(
                                        List.of("parts.mesh"),
                                        "fmt FILE",
                                        "export FILE --format touchstone -o out",
                                        "export FILE --format sax -o out"))
                        .flatMap(Function.identity());
            case MODELS ->
                Stream.of(
                        new Use("mesh/model.npz", "predict FILE rows.csv"),
                        new Use("regress/model.npz", "predict FILE rows.csv --json"),
                        new Use("frames/model.npz", "predict FILE rows.csv"),
                        new Use("reservoir/model.npz", "predict FILE dated.csv"),
                        new Use("bench/model.npz", "predict FILE pictures.npy"),
                        new Use("words/model.npz", "predict FILE words.csv"),
                        new Use("released.npz", "predict FILE iris.csv"));
            case ARRAYS ->
                Stream.of(
                        new Use("pictures.npy", "predict bench/model.npz FILE"),
                        new Use("pictures.npy", "train bench.mesh --set file=FILE -o out"),
                        new Use("pictures.npy", "simulate bench.mesh --input FILE -o out"),
                        new Use("labels.npy", "train bench.mesh --set labels=FILE -o out"),
                        new Use("inputs.npy", "simulate mesh.mesh --input FILE -o out"),
                        new Use("swap.npy", "check unitary.mesh --set file=FILE"),
                        new Use("pictures.idx", "predict bench/model.npz FILE"));
            case TABLES ->
                Stream.of(
                                each(
                                        List.of("rows.csv", "rows.xlsx"),
                                        "predict mesh/model.npz FILE",
                                        "predict regress/model.npz FILE",
                                        "train mesh.mesh --set file=FILE -o out"),
                                each(
                                        List.of("rows.csv"),
                                        "train regress.mesh --set file=FILE -o out",
                                        "train frames.mesh --set file=FILE -o out",
                                        "predict frames/model.npz FILE"),
                                each(
                                        List.of("words.csv"),
                                        "predict words/model.npz FILE",
                                        "train words.mesh --set file=FILE -o out"),
                                each(
                                        List.of("part.s2p", "part.ts", "part.dat", "columns.dat", "part.npz"),
                                        "simulate real.mesh --set file=FILE -o out"),
                                each(
                                        List.of("dated.csv"),
                                        "train series.mesh --set file=FILE -o out",
                                        "predict series/model.npz FILE"),
                                each(
                                        List.of("target.csv", "channels.csv", "target.mat"),
                                        "check fitted.mesh --set file=FILE"),
                                each(List.of("drive.csv"), "simulate link.mesh --drive FILE -o out"),
                                each(List.of("inputs.csv"), "simulate mesh.mesh --input FILE -o out"),
                                each(
                                        List.of("heaters.csv"),
                                        "export heated.mesh --set file=FILE --format qontrol -o out"))
                        .flatMap(Function.identity());
            case PICTURES -> each(List.of("picture.png", "picture.jpg", "picture.tif"), "predict bench/model.npz FILE");
        };
        return uses.toList();
    }

    private static Stream<Use> each(List<String> originals, String... commands) {
        return originals.stream().flatMap(original -> Stream.of(commands).map(command -> new Use(original, command)));
    }

    /** Puts the originals into a folder, and trains the models. */
    static void write(Path checkout, Path folder) throws IOException {
        Path resources = checkout.resolve("cli/src/test/resources");
        try (Stream<Path> files = Files.list(resources.resolve("mutation"))) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        Files.copy(resources.resolve("model-version-1.npz"), folder.resolve("released.npz"));
        Files.copy(checkout.resolve("examples/data/iris.csv"), folder.resolve("iris.csv"));
        for (String program : LEARNERS) {
            String output = folder.resolve(program.replace(".mesh", "")).toString();
            Outcome trained =
                    Outcome.of(List.of("train", folder.resolve(program).toString(), "-o", output));
            if (trained.status() != 0) {
                throw new IllegalStateException(trained.messages());
            }
        }
    }
}

package org.meshc.runtime.lab.model;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.lab.frames.Manifest;
import org.meshc.runtime.learn.Problem;

/**
 * Prepared rows of data, each of which becomes one state of a modulator, or one or more of a mesh in turn.
 *
 * @param origins where each row came from
 */
public record ExportedRows(Features inputs, List<Origin> origins) {
    /**
     * A frame's row of data.
     *
     * @param row counted from 0 within its own file
     * @param split its part in training, or {@link #NEW}
     */
    public record Origin(int row, String split) {}

    /** The split of a row that training never saw. */
    public static final String NEW = "new";

    /** Rows that training never saw. */
    public static ExportedRows unseen(Features inputs) {
        return new ExportedRows(
                inputs,
                IntStream.range(0, inputs.rows())
                        .mapToObj(row -> new Origin(row, NEW))
                        .toList());
    }

    /** Every row of an experiment's own data, and then of its test data. */
    public static ExportedRows of(Problem problem) {
        String[] splits = problem.split().names(problem.inputs().rows());
        return new ExportedRows(
                problem.inputs(),
                IntStream.range(0, splits.length)
                        .mapToObj(row -> new Origin(problem.rowInFile(row), splits[row]))
                        .toList());
    }

    public ExportedRows followedBy(ExportedRows others) {
        return new ExportedRows(
                inputs.followedBy(others.inputs),
                Stream.concat(origins.stream(), others.origins.stream()).toList());
    }

    /** Lists each frame with its row and its hash, and names the file. */
    public String writeManifest(Path folder, List<String> hashes) {
        CsvWriter.write(folder.resolve(Manifest.FILE), List.of("frame", "row", "split", "hash"), csv -> {
            for (int frame = 0; frame < hashes.size(); frame++) {
                Origin origin = origins.get(frame / (hashes.size() / origins.size()));
                csv.integer(frame)
                        .integer(origin.row())
                        .text(origin.split())
                        .text(hashes.get(frame))
                        .endRow();
            }
        });
        return Manifest.FILE;
    }
}

package org.meshc.runtime.modelfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.data.Priors;
import org.meshc.runtime.data.SplitSizes;
import org.meshc.runtime.data.Splitting;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.data.prepare.Pca;
import org.meshc.runtime.data.prepare.Scale;
import org.meshc.runtime.data.table.TableSource;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.learn.DataPlan;
import org.meshc.runtime.learn.Machines;
import org.meshc.runtime.learn.Model;
import org.meshc.runtime.learn.Trial;
import org.meshc.runtime.learn.mesh.Evolution;
import org.meshc.runtime.learn.mesh.MeshOptics;
import org.meshc.runtime.learn.mesh.MeshSearch;
import org.meshc.runtime.mesh.Frame;
import org.meshc.runtime.modelfile.archive.Archive;
import org.meshc.runtime.modelfile.archive.ArchiveFile;

class ModelFileTest {
    @TempDir
    Path folder;

    private Path data;
    private Path file;
    private Trial trial;

    /** Every part that a mesh's model can have: categories, gaps, PCA, noise, bits, a stack and evolved phases. */
    @BeforeEach
    void train() throws IOException {
        data = Files.writeString(
                folder.resolve("data.csv"),
                IntStream.range(0, 90)
                        .mapToObj(row -> Math.sin(row) + "," + (row == 5 ? "NA" : row % 7) + ",c" + row % 4 + ",é"
                                + (int) (1.5 + 1.4 * Math.sin(row)))
                        .collect(Collectors.joining("\n", "x,y,colour,kind\n", "\n")));
        DataPlan plan = new DataPlan(
                TableSource.of(data),
                Optional.empty(),
                Task.CLASSIFY,
                new Splitting(SplitSizes.DEFAULT, Splitting.Order.USUAL, 1),
                Optional.of(new Pca(2)),
                Scale.onto(Frame.ENCODABLE),
                7,
                Priors.OBSERVED);
        trial = Machines.run(
                        plan,
                        MeshOptics.of(Machines.circuit(4, 1e-5, 6, 1550e-9, 1552e-9)),
                        Machines.LEARNER,
                        Optional.of(new Evolution(4, 2, 1, 0.5, MeshSearch.Cost.GCV)))
                .first();
        file = folder.resolve("model.npz");
        ModelFile.write(file, trial.model());
    }

    private double[] predict(Path saved) {
        return Machines.replay(ModelFile.read(saved), data);
    }

    @Test
    void aSavedModelPredictsAsItDidInTraining() {
        assertThat(predict(file)).isEqualTo(trial.predictions());
        Model loaded = ModelFile.read(file);
        assertThat(loaded.classes()).containsExactly("é0", "é1", "é2");
        Circuit saved = ((MeshOptics) trial.model().optics()).circuit();
        Circuit circuit = ((MeshOptics) loaded.optics()).circuit();
        assertThat(circuit.layout()).isEqualTo(saved.layout());
        assertThat(circuit.settings()).usingRecursiveComparison().isEqualTo(saved.settings());
    }

    @Test
    void savingALoadedModelGivesTheSameBytes() {
        Path again = folder.resolve("again.npz");
        ModelFile.write(again, ModelFile.read(file));
        assertThat(again).hasSameBinaryContentAs(file);
    }

    @Test
    void damageIsReportedOrHarmless() throws IOException {
        byte[] whole = Files.readAllBytes(file);
        Path damaged = folder.resolve("damaged.npz");
        for (int at = 0; at < whole.length; at += 97) {
            byte[] bytes = whole.clone();
            bytes[at] ^= (byte) (1 << (at % 8));
            Files.write(damaged, bytes);
            try {
                assertThat(predict(damaged)).isEqualTo(trial.predictions());
            } catch (InputException reported) {
                assertThat(reported.kind()).isEqualTo(InputException.Kind.BAD_MODEL);
            }
        }
        Files.write(damaged, Arrays.copyOf(whole, whole.length / 2));
        assertThatThrownBy(() -> ModelFile.read(damaged)).hasMessageContaining("truncated");
    }

    @Test
    void foreignAndNewerFilesAreNamedAsSuch() {
        assertThatThrownBy(() -> ModelFile.read(data)).hasMessageContaining("not a meshc model");
        ArchiveFile.write(new Archive(file).putInts("weights", 1));
        assertThatThrownBy(() -> ModelFile.read(file)).hasMessageContaining("not a meshc model");
        ArchiveFile.write(new Archive(file).putInts("meshc_model_version", ModelFile.VERSION + 1));
        assertThatThrownBy(() -> ModelFile.read(file)).hasMessageContaining("a newer meshc");
    }
}

package org.meshc.engine;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.meshc.compiler.Compilation;
import org.meshc.engine.live.ArraySource;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.output.PictureFiles;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.BenchProbe;
import org.meshc.runtime.freespace.bench.BenchState;
import org.meshc.runtime.freespace.element.SampleGrid;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyWriter;
import org.meshc.runtime.learn.Model;
import org.meshc.runtime.task.Parallel;

/** The queries for the light within a bench. Each gives the fields {@code [row, y, x]} behind one element, and the places of their samples. */
public final class BenchQueries {
    private BenchQueries() {}

    /** For a program's bench, and rows of scaled inputs. */
    public static Query field(ProgramRequest program, NpyArray rows, int after) {
        return new Query(program.file(), context -> {
            Compilation compilation = context.single(program);
            Bench bench = compilation
                    .setup()
                    .<Optional<Bench>>match(circuit -> Optional.empty(), compiled -> Optional.of(compiled.bench()))
                    .orElseThrow(BenchQueries::noBench);
            write(
                    BenchState.drawn(bench, compilation.firstRepeat()),
                    PictureFiles.phases(rows, Path.of("inputs"), bench.modulator()),
                    after,
                    context);
        });
    }

    /** For a model's bench with its trained masks, and rows of data. */
    public static Query field(String name, byte[] bytes, NpyArray rows, int after) {
        return ModelQueries.ofModel(name, bytes, (saved, context) -> {
            Model model = saved.model();
            write(
                    model.optics().benchState().orElseThrow(BenchQueries::noBench),
                    model.preparation().apply(ArraySource.rowsFor(model, rows)),
                    after,
                    context);
        });
    }

    private static UsageException noBench() {
        return new UsageException("`field` is for benches; `probe` gives the light within a circuit");
    }

    /** A negative number counts from the end. */
    private static void write(BenchState state, Features rows, int after, Query.Context context) {
        int count = state.bench().chain().size();
        if (after < -count || after >= count) {
            throw new UsageException(
                    "this bench has the elements 0 to " + (count - 1) + ", from its first modulator on");
        }
        Function<double[], BenchProbe.Light> trace = new BenchProbe(state).behind(Math.floorMod(after, count));
        SampleGrid grid = trace.apply(rows.row(0)).grid();
        context.arrays()
                .write(
                        "y.npy",
                        IntStream.range(0, grid.y().count())
                                .mapToDouble(grid.y()::position)
                                .toArray(),
                        grid.y().count());
        context.arrays()
                .write(
                        "x.npy",
                        IntStream.range(0, grid.x().count())
                                .mapToDouble(grid.x()::position)
                                .toArray(),
                        grid.x().count());
        context.arrays().write("field.npy", bytes -> {
            NpyWriter array = new NpyWriter(
                    bytes,
                    NpyWriter.Type.COMPLEX128,
                    rows.rows(),
                    grid.y().count(),
                    grid.x().count());
            Parallel.stream(
                    rows.rows(),
                    () -> trace,
                    (shared, row) -> shared.apply(rows.row(row)),
                    light -> array.append(IntStream.range(0, 2 * light.real().length)
                            .mapToDouble(at -> (at % 2 == 0 ? light.real() : light.imaginary())[at / 2])
                            .toArray()));
        });
    }
}

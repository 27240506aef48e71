package org.meshc.runtime.math.blas;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.meshc.runtime.task.Parallel;

/**
 * The lower triangle of a Gram matrix or of its Cholesky factor, in square tiles off the heap. Tiles halve the memory,
 * and each is one task for a thread.
 */
public final class TiledTriangle {
    private static final int MIN_TILES = 6;
    private static final int MIN_TILE = 192;
    private static final int MAX_TILE = 2048;

    /** OpenBLAS's kernels are fastest on whole multiples of their register blocks. */
    private static final int TILE_STEP = 48;

    private static final int COLUMNS_A_TASK = 256;

    private final int size;
    private final int tileSize;
    private final NativeMatrix[][] tiles;

    public TiledTriangle(NativeArena arena, int size) {
        this.size = size;
        this.tileSize = tileSize(size);
        tiles = new NativeMatrix[(size + tileSize - 1) / tileSize][];
        for (int i = 0; i < tiles.length; i++) {
            tiles[i] = new NativeMatrix[i + 1];
            for (int j = 0; j <= i; j++) {
                tiles[i][j] = arena.matrix(start(i + 1) - start(i), start(j + 1) - start(j));
            }
        }
    }

    private TiledTriangle(TiledTriangle whole, int count) {
        size = whole.start(count);
        tileSize = whole.tileSize;
        tiles = Arrays.copyOf(whole.tiles, count);
    }

    public static long bytes(Precision precision, int size) {
        return (long) size * (size + tileSize(size)) / 2 * precision.bytes;
    }

    private static int tileSize(int size) {
        int wanted = Math.max(MIN_TILE, Math.min(MAX_TILE, size / MIN_TILES));
        return (wanted / TILE_STEP + 1) * TILE_STEP;
    }

    public int size() {
        return size;
    }

    /** A view of about the first half of the rows and columns. */
    public TiledTriangle firstHalf() {
        return new TiledTriangle(this, (tiles.length + 1) / 2);
    }

    public List<byte[]> toBytes() {
        return allTiles().map(NativeMatrix::toBytes).toList();
    }

    public void setBytes(List<byte[]> copies) {
        Iterator<byte[]> next = copies.iterator();
        allTiles().forEachOrdered(tile -> tile.setBytes(next.next()));
    }

    /** Adds {@code a · aᵀ}. */
    public void addSquare(NativeMatrix a) {
        addSquare(0, 1, tile -> part(a, tile));
    }

    /** Becomes the Cholesky factor of as much of {@code gram + shift · I} as it holds, and says whether that was positive definite. */
    public boolean factorise(TiledTriangle gram, double shift) {
        Parallel.forEach(tiles.length, i -> {
            for (int j = 0; j <= i; j++) {
                tiles[i][j].copy(gram.tiles[i][j]);
            }
            for (int k = 0; k < tiles[i][i].rows(); k++) {
                tiles[i][i].set(k, k, tiles[i][i].get(k, k) + shift);
            }
        });
        for (int step = 0; step < tiles.length; step++) {
            int j = step;
            if (!tiles[j][j].factorise()) {
                return false;
            }
            Parallel.forEach(
                    tiles.length - j - 1, below -> tiles[j + 1 + below][j].divideRight(tiles[j][j].transposed()));
            addSquare(j + 1, -1, i -> tiles[i][j]);
        }
        return true;
    }

    /** {@code vᵀ (L Lᵀ)⁻¹ v} for each column, which is overwritten. A column, and all after it, must be zero above its {@code firstRow}. */
    public double[] inverseForms(NativeMatrix vectors, IntUnaryOperator firstRow) {
        double[] forms = new double[vectors.columns()];
        Parallel.forEach((forms.length + COLUMNS_A_TASK - 1) / COLUMNS_A_TASK, task -> {
            int from = task * COLUMNS_A_TASK;
            int to = Math.min(forms.length, from + COLUMNS_A_TASK);
            int top = firstRow.applyAsInt(from);
            solveForward(vectors.columns(from, to), top);
            for (int column = from; column < to; column++) {
                for (int row = top; row < size; row++) {
                    double value = vectors.get(row, column);
                    forms[column] += value * value;
                }
            }
        });
        return forms;
    }

    private void solveForward(NativeMatrix b, int firstRow) {
        for (int j = firstRow / tileSize; j < tiles.length; j++) {
            part(b, j).divideLeft(tiles[j][j]);
            for (int i = j + 1; i < tiles.length; i++) {
                part(b, i).addProduct(-1, tiles[i][j], part(b, j));
            }
        }
    }

    /** Overwrites {@code b} with {@code (L Lᵀ)⁻¹ b}. */
    public void solve(NativeMatrix b) {
        solveForward(b, 0);
        for (int i = tiles.length - 1; i >= 0; i--) {
            part(b, i).divideLeft(tiles[i][i].transposed());
            for (int j = 0; j < i; j++) {
                part(b, j).addProduct(-1, tiles[i][j].transposed(), part(b, i));
            }
        }
    }

    private Stream<NativeMatrix> allTiles() {
        return Arrays.stream(tiles).flatMap(Arrays::stream);
    }

    /** Updates the tiles from {@code first} on. The diagonal ones are half the work, and go last to fill the gaps. */
    private void addSquare(int first, int factor, IntFunction<NativeMatrix> parts) {
        List<Runnable> tasks = new ArrayList<>();
        for (int i = first; i < tiles.length; i++) {
            for (int j = first; j < i; j++) {
                NativeMatrix tile = tiles[i][j];
                NativeMatrix left = parts.apply(i);
                NativeMatrix right = parts.apply(j).transposed();
                tasks.add(() -> tile.addProduct(factor, left, right));
            }
        }
        for (int i = first; i < tiles.length; i++) {
            NativeMatrix tile = tiles[i][i];
            NativeMatrix part = parts.apply(i);
            tasks.add(() -> tile.addSquare(factor, part));
        }
        Parallel.forEach(tasks.size(), task -> tasks.get(task).run());
    }

    private NativeMatrix part(NativeMatrix matrix, int tile) {
        return matrix.rows(start(tile), start(tile + 1));
    }

    private int start(int tile) {
        return Math.min(size, tile * tileSize);
    }
}

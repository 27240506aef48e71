package org.meshc.runtime.math.blas;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dpotrf_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dsyevd;
import static org.bytedeco.openblas.global.openblas.LAPACKE_spotrf_work;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasColMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasLeft;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasLower;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNonUnit;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRight;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsyrk;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dtrsm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_ssyrk;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_strsm;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;

/**
 * A column-major matrix off the heap, or a view of one, with the OpenBLAS calls that ridge regression needs. Each call
 * runs on the caller's thread alone: callers split the work, so that the number of threads changes no result.
 */
public final class NativeMatrix {
    private final boolean single;
    private final BytePointer memory;
    private final ByteBuffer bytes;
    private final int start;
    private final int stride;
    private final int rows;
    private final int columns;
    private final boolean transposed;

    private NativeMatrix(NativeMatrix whole, int start, int rows, int columns, boolean transposed) {
        this.single = whole.single;
        this.memory = whole.memory;
        this.bytes = whole.bytes;
        this.stride = whole.stride;
        this.start = start;
        this.rows = rows;
        this.columns = columns;
        this.transposed = transposed;
    }

    NativeMatrix(Precision precision, BytePointer memory, int rows, int columns) {
        this.single = precision == Precision.SINGLE;
        this.memory = memory;
        this.bytes = memory.asByteBuffer().order(ByteOrder.nativeOrder());
        this.start = 0;
        this.stride = rows;
        this.rows = rows;
        this.columns = columns;
        this.transposed = false;
    }

    public int rows() {
        return rows;
    }

    public int columns() {
        return columns;
    }

    public NativeMatrix rows(int from, int to) {
        return new NativeMatrix(this, index(from, 0), to - from, columns, transposed);
    }

    public NativeMatrix columns(int from, int to) {
        return new NativeMatrix(this, index(0, from), rows, to - from, transposed);
    }

    /** A view that can be read, or be a factor in a product, but not be the result of one. */
    public NativeMatrix transposed() {
        return new NativeMatrix(this, start, columns, rows, !transposed);
    }

    public double get(int row, int column) {
        int index = index(row, column);
        return single ? bytes.getFloat(index * Float.BYTES) : bytes.getDouble(index * Double.BYTES);
    }

    public void set(int row, int column, double value) {
        if (single) {
            bytes.putFloat(index(row, column) * Float.BYTES, (float) value);
        } else {
            bytes.putDouble(index(row, column) * Double.BYTES, value);
        }
    }

    public double[][] toColumns() {
        double[][] values = new double[columns][rows];
        for (int column = 0; column < columns; column++) {
            for (int row = 0; row < rows; row++) {
                values[column][row] = get(row, column);
            }
        }
        return values;
    }

    public void setColumns(double[][] values) {
        float[] scratch = new float[rows];
        for (int column = 0; column < columns; column++) {
            setColumn(column, values[column], scratch);
        }
    }

    /** Overwrites a column with the start of {@code values}. {@code scratch} is as long, and is overwritten. */
    public void setColumn(int column, double[] values, float[] scratch) {
        if (single) {
            for (int row = 0; row < rows; row++) {
                scratch[row] = (float) values[row];
            }
            bytes.asFloatBuffer().put(index(0, column), scratch, 0, rows);
        } else {
            bytes.asDoubleBuffer().put(index(0, column), values, 0, rows);
        }
    }

    /** Overwrites this matrix with one of the same shape. Neither may be a view. */
    public void copy(NativeMatrix source) {
        bytes.put(0, source.bytes, 0, bytes.capacity());
    }

    /** A copy on the heap of a matrix that is no view. */
    byte[] toBytes() {
        byte[] copy = new byte[bytes.capacity()];
        bytes.get(0, copy);
        return copy;
    }

    void setBytes(byte[] copy) {
        bytes.put(0, copy);
    }

    /** Adds {@code factor · left · right}. */
    public void addProduct(int factor, NativeMatrix left, NativeMatrix right) {
        if (single) {
            cblas_sgemm(
                    CblasColMajor,
                    left.form(),
                    right.form(),
                    rows,
                    columns,
                    left.columns,
                    factor,
                    left.floats(),
                    left.stride,
                    right.floats(),
                    right.stride,
                    1,
                    floats(),
                    stride);
        } else {
            cblas_dgemm(
                    CblasColMajor,
                    left.form(),
                    right.form(),
                    rows,
                    columns,
                    left.columns,
                    factor,
                    left.doubles(),
                    left.stride,
                    right.doubles(),
                    right.stride,
                    1,
                    doubles(),
                    stride);
        }
    }

    /** Adds {@code factor · a · aᵀ} to the lower triangle. */
    public void addSquare(int factor, NativeMatrix a) {
        if (single) {
            cblas_ssyrk(
                    CblasColMajor,
                    CblasLower,
                    a.form(),
                    rows,
                    a.columns,
                    factor,
                    a.floats(),
                    a.stride,
                    1,
                    floats(),
                    stride);
        } else {
            cblas_dsyrk(
                    CblasColMajor,
                    CblasLower,
                    a.form(),
                    rows,
                    a.columns,
                    factor,
                    a.doubles(),
                    a.stride,
                    1,
                    doubles(),
                    stride);
        }
    }

    /** Overwrites the lower triangle with its Cholesky factor, and says whether it was positive definite. */
    boolean factorise() {
        int failedPivot = single
                ? LAPACKE_spotrf_work(LAPACK_COL_MAJOR, (byte) 'L', rows, floats(), stride)
                : LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, (byte) 'L', rows, doubles(), stride);
        return failedPivot == 0;
    }

    /**
     * Overwrites a symmetric matrix in double precision, given by its lower triangle, with its eigenvectors, and a column with
     * their values. Says whether that succeeded.
     */
    public boolean diagonalise(NativeMatrix values) {
        return LAPACKE_dsyevd(LAPACK_COL_MAJOR, (byte) 'V', (byte) 'L', rows, doubles(), stride, values.doubles()) == 0;
    }

    /** Becomes {@code triangle⁻¹ · this}, for a Cholesky factor or its transpose. */
    void divideLeft(NativeMatrix triangle) {
        divide(CblasLeft, triangle);
    }

    /** Becomes {@code this · triangle⁻¹}. */
    void divideRight(NativeMatrix triangle) {
        divide(CblasRight, triangle);
    }

    private void divide(int side, NativeMatrix triangle) {
        if (single) {
            cblas_strsm(
                    CblasColMajor,
                    side,
                    CblasLower,
                    triangle.form(),
                    CblasNonUnit,
                    rows,
                    columns,
                    1,
                    triangle.floats(),
                    triangle.stride,
                    floats(),
                    stride);
        } else {
            cblas_dtrsm(
                    CblasColMajor,
                    side,
                    CblasLower,
                    triangle.form(),
                    CblasNonUnit,
                    rows,
                    columns,
                    1,
                    triangle.doubles(),
                    triangle.stride,
                    doubles(),
                    stride);
        }
    }

    private int index(int row, int column) {
        return start + (transposed ? row * stride + column : column * stride + row);
    }

    private int form() {
        return transposed ? CblasTrans : CblasNoTrans;
    }

    private FloatPointer floats() {
        return new FloatPointer(memory).position(start);
    }

    private DoublePointer doubles() {
        return new DoublePointer(memory).position(start);
    }
}

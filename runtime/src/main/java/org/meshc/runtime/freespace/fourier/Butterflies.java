package org.meshc.runtime.freespace.fourier;

/**
 * The arithmetic of a transform, on whole rows and in place. Each loop is kept small, and subtracts a negated product
 * where it could add one: Java 17 does not vectorise a long body, nor a sum of products whose terms it has reordered,
 * and the scalar loops are seven times slower.
 */
final class Butterflies {
    private Butterflies() {}

    /** {@code a, b = a + w b, a − w b}, for complex rows and the complex factor w. */
    static void twiddled(float[] aReal, float[] aImaginary, float[] bReal, float[] bImaginary, float cos, float sin) {
        float minusSin = -sin;
        for (int i = 0; i < aReal.length; i++) {
            float firstReal = aReal[i];
            float firstImaginary = aImaginary[i];
            float real = bReal[i] * cos - bImaginary[i] * sin;
            float imaginary = bImaginary[i] * cos - bReal[i] * minusSin;
            aReal[i] = firstReal + real;
            bReal[i] = firstReal - real;
            aImaginary[i] = firstImaginary + imaginary;
            bImaginary[i] = firstImaginary - imaginary;
        }
    }

    /** The same for w = 1, which most butterflies have. */
    static void plain(float[] aReal, float[] aImaginary, float[] bReal, float[] bImaginary) {
        for (int i = 0; i < aReal.length; i++) {
            float firstReal = aReal[i];
            float firstImaginary = aImaginary[i];
            float real = bReal[i];
            float imaginary = bImaginary[i];
            aReal[i] = firstReal + real;
            bReal[i] = firstReal - real;
            aImaginary[i] = firstImaginary + imaginary;
            bImaginary[i] = firstImaginary - imaginary;
        }
    }

    /** Multiplies the pair {@code (a, b)} by the real matrix {@code [[p, q], [r, s]]}. */
    static void mix(float[] a, float[] b, float p, float q, float r, float s) {
        float minusQ = -q;
        float minusS = -s;
        for (int i = 0; i < a.length; i++) {
            float first = a[i];
            float second = b[i];
            a[i] = p * first - minusQ * second;
            b[i] = r * first - minusS * second;
        }
    }

    /** The part of a three-point transform that treats real and imaginary parts alike. */
    static void mixThree(float[] zero, float[] one, float[] two) {
        for (int i = 0; i < zero.length; i++) {
            float first = zero[i];
            float second = one[i];
            float third = two[i];
            float sum = second + third;
            zero[i] = first + sum;
            one[i] = first - 0.5f * sum;
            two[i] = second - third;
        }
    }

    /** The same for four points. */
    static void mixFour(float[] zero, float[] one, float[] two, float[] three) {
        for (int i = 0; i < zero.length; i++) {
            float first = zero[i];
            float second = one[i];
            float third = two[i];
            float fourth = three[i];
            float even = first + third;
            float odd = second + fourth;
            zero[i] = even + odd;
            two[i] = even - odd;
            one[i] = first - third;
            three[i] = second - fourth;
        }
    }

    /** The cosine half of a five-point transform, with {@code c1 = cos 72°} and {@code c2 = cos 144°}. */
    static void mixFive(float[] zero, float[] near, float[] far, float c1, float c2) {
        float minusC1 = -c1;
        float minusC2 = -c2;
        for (int i = 0; i < zero.length; i++) {
            float first = zero[i];
            float second = near[i];
            float third = far[i];
            zero[i] = first + (second + third);
            near[i] = first - (minusC1 * second - c2 * third);
            far[i] = first - (minusC2 * second - c1 * third);
        }
    }

    /** Overwrites a complex row with the product of two others, or of itself and another. */
    static void multiply(
            float[] real, float[] imaginary, float[] aReal, float[] aImaginary, float[] bReal, float[] bImaginary) {
        for (int i = 0; i < real.length; i++) {
            float productReal = aReal[i] * bReal[i] - aImaginary[i] * bImaginary[i];
            float productImaginary = aReal[i] * bImaginary[i] + aImaginary[i] * bReal[i];
            real[i] = productReal;
            imaginary[i] = productImaginary;
        }
    }

    /** Overwrites a complex row with another, or itself, times {@code cos + i sin}. */
    static void scale(float[] real, float[] imaginary, float[] aReal, float[] aImaginary, float cos, float sin) {
        float minusSin = -sin;
        for (int i = 0; i < real.length; i++) {
            float first = aReal[i];
            float second = aImaginary[i];
            real[i] = first * cos - second * sin;
            imaginary[i] = second * cos - first * minusSin;
        }
    }

    /** Adds {@code p a − q b} to a real row. */
    static void accumulate(float[] sum, float[] a, float[] b, float p, float q) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += a[i] * p - b[i] * q;
        }
    }
}

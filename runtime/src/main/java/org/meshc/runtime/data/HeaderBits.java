package org.meshc.runtime.data;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.meshc.runtime.math.Seed;

/**
 * Header recognition: a window slides over a stream of random bits, and its label is 1 where it holds the header.
 *
 * @param length the number of bits in the stream
 */
public record HeaderBits(List<Integer> header, int length) implements DataSource {
    public HeaderBits {
        header = List.copyOf(header);
    }

    @Override
    public Dataset load(Task task, Seed seed) {
        int width = header.size();
        int rows = length - width + 1;
        double[] bits = IntStream.range(0, length)
                .mapToDouble(bit -> seed.uniform(bit) < 0.5 ? 0 : 1)
                .toArray();
        double[] matches = IntStream.range(0, rows)
                .mapToDouble(row -> holdsHeader(bits, row) ? 1 : 0)
                .toArray();
        return new Dataset(
                "a stream of " + length + " random bits",
                Features.computed(rows, width, (row, into) -> System.arraycopy(bits, row, into, 0, width)),
                IntStream.range(0, width).mapToObj(bit -> "bit " + bit).toList(),
                new Labels(task == Task.CLASSIFY ? List.of("0", "1") : List.of(), matches),
                "header " + header.stream().map(String::valueOf).collect(Collectors.joining()),
                List.of());
    }

    private boolean holdsHeader(double[] bits, int start) {
        for (int bit = 0; bit < header.size(); bit++) {
            if (bits[start + bit] != header.get(bit)) {
                return false;
            }
        }
        return true;
    }
}

package org.rankwarp.internal.mpi.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

class MemoryTest {
    private static byte[] bytes(Memory memory, long offset, int length) {
        byte[] bytes = new byte[length];
        memory.read(offset, MemorySegment.ofArray(bytes), 0, length);
        return bytes;
    }

    private static void assertBufferError(Runnable access) {
        assertThatThrownBy(access::run)
                .isInstanceOfSatisfying(
                        MpiError.class, e -> assertThat(e.errorClass()).isEqualTo(ErrorClass.BUFFER));
    }

    @Test
    void knowsTheKindAndSizeOfEveryStorage() {
        ByteBuffer direct = ByteBuffer.allocateDirect(24);
        Object[][] storages = {
            {new byte[3], ByteBuffer.allocate(3), ByteBuffer.allocateDirect(3)},
            {new boolean[3]},
            {new char[3], CharBuffer.allocate(3)},
            {new short[3], ByteBuffer.allocate(6).asShortBuffer()},
            {new int[3], IntBuffer.allocate(3).limit(1)},
            {new long[3], direct.asLongBuffer().position(2)},
            {new float[3], FloatBuffer.allocate(3)},
            {new double[3], direct.asDoubleBuffer().limit(0)}
        };
        for (int kind = 0; kind < storages.length; kind++) {
            for (Object storage : storages[kind]) {
                Memory memory = Memory.of(storage);
                assertThat(memory.elementKind()).isEqualTo(ElementKind.values()[kind]);
                assertThat(memory.sizeBytes())
                        .isEqualTo(3L * memory.elementKind().sizeBytes());
                assertBufferError(() -> bytes(memory, memory.sizeBytes(), 1));
                assertBufferError(() -> bytes(memory, -1, 1));
            }
        }
    }

    @Test
    void reachesBelowTheStartOfASlice() {
        Memory slice = Memory.of(ByteBuffer.wrap(new byte[] {1, 2, 3, 4}).slice(2, 1));
        assertThat(bytes(slice, -2, 3)).containsExactly(1, 2, 3);
        assertThat(bytes(slice.shifted(-1), 0, 1)).containsExactly(2);
        assertBufferError(() -> bytes(slice, 1, 1));
    }

    @Test
    void booleansAreBytes() {
        boolean[] values = {true, false, false};
        Memory.of(values).shifted(1).write(0, MemorySegment.ofArray(new byte[] {0, 7}), 0, 2);
        assertThat(bytes(Memory.of(values), 0, 3)).containsExactly(1, 0, 1);
    }

    @Test
    void refusesWhatIsNoStorage() {
        assertBufferError(() -> Memory.of(new String[1]));
        assertBufferError(() -> Memory.of(CharBuffer.wrap("text")));
        assertBufferError(() -> bytes(Memory.of(null), 0, 1));
        Memory readOnly = Memory.of(ByteBuffer.allocate(1).asReadOnlyBuffer());
        assertBufferError(() -> readOnly.write(0, MemorySegment.ofArray(new byte[1]), 0, 1));
    }
}

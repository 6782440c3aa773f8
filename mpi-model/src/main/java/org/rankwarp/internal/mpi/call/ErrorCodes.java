package org.rankwarp.internal.mpi.call;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

/** The standard's error classes, and the classes and codes that one rank has added above them. */
public final class ErrorCodes {
    private record Added(int errorClass, String text) {}

    private final List<Added> added = new ArrayList<>();
    private int lastClass = ErrorClass.LAST_CODE;

    public static ErrorCodes of(MpiRank rank) {
        return rank.state(ErrorCodes.class, ErrorCodes::new);
    }

    /** The attribute MPI_LASTUSEDCODE, which despite its name is the largest class. */
    public int lastClass() {
        return lastClass;
    }

    public int addClass() {
        lastClass = add(ErrorClass.LAST_CODE + added.size() + 1);
        return lastClass;
    }

    public int addCode(int errorClass) {
        if (errorClass == 0 || classOf(errorClass) != errorClass) {
            throw new MpiError(ErrorClass.ARG, errorClass + " is not a class of errors");
        }
        return add(errorClass);
    }

    public void setText(int code, String text) {
        Added entry = find(code);
        if (entry == null) {
            throw new MpiError(ErrorClass.ARG, code + " is not an error code that this rank has added");
        }
        if (text.length() > Errors.MAX_TEXT_LENGTH) {
            throw new MpiError(ErrorClass.ARG, "an error string has at most " + Errors.MAX_TEXT_LENGTH + " characters");
        }
        added.set(code - ErrorClass.LAST_CODE - 1, new Added(entry.errorClass, text));
    }

    public int classOf(int code) {
        Added entry = find(code);
        return entry != null ? entry.errorClass : standard(code).code();
    }

    public String textOf(int code) {
        Added entry = find(code);
        return entry != null ? entry.text : standard(code).text();
    }

    /** The error for a code that the program hands to a handler, which may be any number. */
    public MpiError errorOf(int code) {
        Added entry = find(code);
        ErrorClass known = ErrorClass.withCode(entry == null ? code : entry.errorClass);
        String text = entry == null || entry.text.isEmpty() ? "" : " (" + entry.text + ")";
        return new MpiError(known == null ? ErrorClass.OTHER : known, code, "the program raised code " + code + text);
    }

    private int add(int errorClass) {
        added.add(new Added(errorClass, ""));
        return ErrorClass.LAST_CODE + added.size();
    }

    private @Nullable Added find(int code) {
        return code > ErrorClass.LAST_CODE && code <= ErrorClass.LAST_CODE + added.size()
                ? added.get(code - ErrorClass.LAST_CODE - 1)
                : null;
    }

    private static ErrorClass standard(int code) {
        ErrorClass known = code == ErrorClass.LAST_CODE ? ErrorClass.UNKNOWN : ErrorClass.withCode(code);
        if (known == null) {
            throw new MpiError(ErrorClass.ARG, code + " is not an error code");
        }
        return known;
    }
}

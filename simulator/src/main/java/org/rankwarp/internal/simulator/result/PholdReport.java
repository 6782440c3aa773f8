package org.rankwarp.internal.simulator.result;

import java.io.IOException;
import java.io.OutputStream;
import org.rankwarp.Status;
import org.rankwarp.internal.input.Setting;

/** All that is known after a run of PHOLD. */
public record PholdReport(Status status, int lps, long endTimePs, String digest, Setting settings, RunCost cost) {
    /** Writes the fields of the result document that apply to PHOLD. */
    public void writeJson(OutputStream out) throws IOException {
        ResultDocument.write(this, out);
    }
}

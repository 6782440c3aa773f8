package org.rankwarp.internal.simulator.result;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.rankwarp.Status;
import org.rankwarp.internal.hardware.network.LinkUse;
import org.rankwarp.internal.kernels.Backend;
import org.rankwarp.internal.kernels.KernelUse;
import org.rankwarp.internal.mpi.outcome.Abort;
import org.rankwarp.internal.mpi.outcome.TimeSplit;

/** Streams the result document. Scripts rely on its names: add to them, and never rename. */
final class ResultDocument {
    private static final int FORMAT = 1;
    private static final int WALL_DECIMALS = 6;

    /** Numbers short enough to survive a reader that holds them as doubles. */
    private static final Pattern SAFE_NUMBER = Pattern.compile("0|[1-9]\\d{0,14}|(0|[1-9]\\d{0,7})\\.\\d{1,4}");

    private final JsonGenerator json;

    private ResultDocument(OutputStream out) throws IOException {
        json = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build()
                .createGenerator(out);
        json.setPrettyPrinter(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("")));
    }

    static void write(RunReport report, boolean perRank, OutputStream out) throws IOException {
        ResultDocument document = new ResultDocument(out);
        document.begin(report.status());
        document.prediction(report);
        PhaseReport phases = report.phases();
        if (phases != null) {
            phases.write(document.json);
        }
        PacketFields.write(report.packets(), document.json);
        document.cost(report.cost());
        document.models(report);
        document.findings(report);
        ToolFields.write(report.tools(), document.json);
        RunDetail detail = report.detail();
        if (detail != null) {
            detail.write(document.json);
        }
        document.provenance(
                report.description().inputs().hashes(),
                report.description().settings().toPlain());
        if (perRank) {
            document.rankEnds(report);
        }
        document.end();
    }

    static void write(PholdReport report, OutputStream out) throws IOException {
        ResultDocument document = new ResultDocument(out);
        document.begin(report.status());
        document.json.writeNumberField("lps", report.lps());
        document.json.writeNumberField("end_time_ps", report.endTimePs());
        document.json.writeStringField("digest", report.digest());
        document.cost(report.cost());
        document.provenance(Map.of(), report.settings().toPlain());
        document.end();
    }

    private void begin(Status status) throws IOException {
        json.writeStartObject();
        json.writeNumberField("format", FORMAT);
        json.writeStringField("status", status.name().toLowerCase(Locale.ROOT));
    }

    private void end() throws IOException {
        json.writeEndObject();
        json.writeRaw('\n');
        json.close();
    }

    private void prediction(RunReport report) throws IOException {
        json.writeNumberField("ranks", report.ranks());
        json.writeNumberField("nodes", report.description().nodes());
        json.writeNumberField("end_time_ps", report.endTimePs());
        json.writeNumberField("messages", report.messages());
        json.writeNumberField("bytes", report.bytes());
        json.writeStringField("digest", report.digest());
        if (report.dataChecksum().isPresent()) {
            json.writeStringField("data_checksum", report.dataChecksum().get());
        }
        json.writeObjectFieldStart("mean_rank");
        split(report.outcome().meanSplit());
        json.writeEndObject();
        json.writeObjectFieldStart("slowest_rank");
        json.writeNumberField("rank", report.outcome().slowestRank());
        json.writeNumberField("node", report.slowestNode());
        split(report.outcome().slowestSplit());
        json.writeEndObject();
        json.writeArrayFieldStart("busiest_links");
        for (LinkUse link : report.busiestLinks()) {
            json.writeStartObject();
            json.writeStringField("name", link.name());
            json.writeStringField("tier", link.tier());
            json.writeNumberField("bandwidth_bytes_per_s", Math.round(link.bandwidthBytesPerS()));
            json.writeNumberField("bytes", Math.round(link.bytes()));
            json.writeNumberField("busy_ps", Math.round(link.busyPs()));
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void split(TimeSplit split) throws IOException {
        json.writeNumberField("compute_ps", split.computePs());
        json.writeNumberField("overhead_ps", split.overheadPs());
        json.writeNumberField("waiting_ps", split.waitingPs());
    }

    private void cost(RunCost cost) throws IOException {
        json.writeNumberField("events", cost.events());
        json.writeStringField("engine", cost.engine());
        json.writeNumberField("threads", cost.threads());
        json.writeNumberField("processes", cost.processes());
        json.writeNumberField("windows", cost.windows());
        json.writeNumberField("parallel_windows", cost.parallelWindows());
        json.writeNumberField("cross_thread_events", cost.crossThreadEvents());
        Speculation speculation = cost.speculation();
        if (speculation != null) {
            json.writeNumberField("rolled_back", speculation.rolledBack());
            json.writeNumberField("efficiency", speculation.efficiency());
            json.writeNumberField("gvt_rounds", speculation.gvtRounds());
        }
        json.writeNumberField("wall_s", seconds(cost.wallS()));
        json.writeNumberField("loop_s", seconds(cost.loopS()));
        if (cost.peakResidentBytes() > 0) {
            json.writeNumberField("peak_resident_bytes", cost.peakResidentBytes());
        }
    }

    private void models(RunReport report) throws IOException {
        RunDescription description = report.description();
        json.writeStringField("network", description.network());
        kernels(report.kernels());
        json.writeNumberField("lookahead_ps", report.lookaheadPs());
        json.writeNumberField("solves", report.solves());
        RunDescription.MachineUsed machine = description.machine();
        json.writeStringField("machine", machine == null ? null : machine.name());
        json.writeStringField("routing", machine == null ? null : machine.routing());
        json.writeArrayFieldStart("collectives");
        for (RunDescription.CollectiveUsed collective : description.collectives()) {
            json.writeStartObject();
            json.writeStringField("operation", collective.operation());
            json.writeStringField("algorithm", collective.algorithm());
            json.writeStringField("communicator", collective.communicator());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void kernels(KernelUse use) throws IOException {
        json.writeStringField("backend", use.backend().label());
        json.writeStringField("device", use.device().orElse(null));
        json.writeObjectFieldStart("kernel_launches");
        for (Backend backend : Backend.values()) {
            json.writeNumberField(backend.label(), use.launches(backend));
        }
        json.writeEndObject();
    }

    private void findings(RunReport report) throws IOException {
        json.writeBooleanField("repeatable", report.description().isRepeatable());
        Abort abort = report.outcome().abort();
        if (abort != null) {
            json.writeObjectFieldStart("abort");
            json.writeNumberField("rank", abort.rank());
            json.writeNumberField("code", abort.code());
            json.writeNumberField("time_ps", abort.timePs());
            json.writeStringField("reason", abort.reason());
            json.writeEndObject();
        }
        json.writeNumberField("unfinished_ranks", report.outcome().unfinishedRanks());
        lines("blocked", report.blocked());
        json.writeNumberField("unreceived_messages", report.unreceivedMessages());
        lines("warnings", report.warnings());
    }

    private void lines(String name, List<String> lines) throws IOException {
        json.writeArrayFieldStart(name);
        for (String line : lines) {
            json.writeString(line);
        }
        json.writeEndArray();
    }

    private void provenance(Map<String, String> inputs, Object settings) throws IOException {
        json.writeStringField("version", Version.current());
        json.writeFieldName("inputs");
        plain(inputs);
        json.writeFieldName("settings");
        plain(settings);
    }

    @SuppressWarnings("IfChainToSwitch") // A switch on types would have the JVM generate a class in every run.
    private void plain(Object value) throws IOException {
        if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                json.writeFieldName(entry.getKey().toString());
                plain(entry.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            for (Object item : list) {
                plain(item);
            }
            json.writeEndArray();
        } else if (value instanceof String text && SAFE_NUMBER.matcher(text).matches()) {
            json.writeNumber(text);
        } else {
            json.writeString(value.toString());
        }
    }

    private void rankEnds(RunReport report) throws IOException {
        json.writeArrayFieldStart("rank_end_ps");
        for (int rank = 0; rank < report.ranks(); rank++) {
            json.writeNumber(report.rankEndPs(rank));
        }
        json.writeEndArray();
    }

    private static BigDecimal seconds(double seconds) {
        return BigDecimal.valueOf(seconds).setScale(WALL_DECIMALS, RoundingMode.UP);
    }
}

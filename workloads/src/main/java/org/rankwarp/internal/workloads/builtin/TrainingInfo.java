package org.rankwarp.internal.workloads.builtin;

import java.util.List;
import org.rankwarp.internal.workloads.training.Training;

/** The catalogue's entry for {@link Training}, which is a skeleton and shares no settings with the patterns. */
final class TrainingInfo {
    private TrainingInfo() {}

    static WorkloadInfo create() {
        return new WorkloadInfo(
                Training.NAME,
                "Steps of training a large language model, with a rank for each accelerator",
                List.of(
                        new WorkloadSetting("layers", "32", "transformer layers"),
                        new WorkloadSetting("hidden", "4096", "the hidden size"),
                        new WorkloadSetting("sequence", "2048", "tokens in a sequence"),
                        new WorkloadSetting("vocabulary", "32000", "tokens in the vocabulary; 0 leaves out the tables"),
                        new WorkloadSetting("batch", "auto", "sequences in a step; auto is one in each micro-batch"),
                        new WorkloadSetting("micro_batches", "8", "micro-batches of each pipeline in a step"),
                        new WorkloadSetting(
                                "data_parallel", "auto", "the degree of data parallelism; auto takes the rest"),
                        new WorkloadSetting("tensor_parallel", "1", "the degree of tensor parallelism"),
                        new WorkloadSetting("pipeline_parallel", "1", "the stages of a pipeline"),
                        new WorkloadSetting("expert_parallel", "1", "the degree of expert parallelism"),
                        new WorkloadSetting(
                                "experts", "auto", "experts in a layer; auto is expert_parallel, 1 is dense"),
                        new WorkloadSetting("experts_per_token", "1", "how many experts each token goes to"),
                        new WorkloadSetting(
                                "sharding",
                                "none",
                                "what replicas share out: nothing, the optimizer or the parameters"),
                        new WorkloadSetting(
                                "schedule", "1f1b", "the order of passes; gpipe runs all forward ones first"),
                        new WorkloadSetting("overlap", "true", "whether data parallelism communicates during compute"),
                        new WorkloadSetting(
                                "accelerator_speed", "machine", "what an accelerator sustains, such as 400Tflops"),
                        new WorkloadSetting("element_size", "2B", "a weight, a gradient or an activation"),
                        new WorkloadSetting("iterations", "1", "steps")));
    }
}

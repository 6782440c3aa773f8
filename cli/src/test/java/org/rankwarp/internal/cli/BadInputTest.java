package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            rnu                                              | did you mean 'run'?
            run                                              | nothing to simulate
            run a.yaml b.yaml                                | unexpected argument 'b.yaml'
            run no-such-file.yaml                            | no-such-file.yaml: no such file
            run --wrokload halo3d                            | did you mean '--workload'?
            run --workload                                   | --workload
            run --json --quiet                               | expected FILE after it, but found the option
            run --quiet=no                                   | --quiet takes no value
            completion bsh                                   | did you mean 'bash'?
            run --workload halo3d                            | rankwarp: ranks: say how many ranks
            run schedule.goal                                | give a GOAL schedule with --goal
            run ../configs/examples/thin-frontier.yaml       | give such a file with --machine
            run -n 4 -- ./a.out                              | there is no file
            run --workload pingpong --set size=8B            | did you mean 'workload.size'?
            run --workload halo -n 8                         | did you mean 'halo3d'?
            run --workload halo3d -n 0                       | --ranks: ranks: expected a whole number from 1
            run --workload halo3d -n 2^40                    | to 1,073,741,824
            run --workload halo3d -n 2^30                    | RANKWARP_HEAP=
            check --workload halo3d -n 2^30 --quiet          | RANKWARP_HEAP=
            run --workload pingpong --goal a.goal            | belongs to a built-in workload
            run --workload pingpong --set ranks              | expected KEY=VALUE
            run --workload pingpong --set workload.size=25Gb | --set: workload.size: '25Gb' is ambiguous
            run --workload pingpong --set format=2           | reads format 1
            run --workload pingpong --set bulk.tolerance=2   | from 0 to 1
            run --workload pingpong --set routing=minimal    | a setting of a machine
            run --workload pingpong --network bulk           | links of a machine
            run --workload pingpong --set log.ranks=1        | name its folder with --log
            run --workload pingpong --network packet         | packet shares the links of a machine
            run --workload pingpong --engine optimstic       | optimistic
            run --workload pingpong --set device.memory=1KiB | expected a size of at least 64KiB
            run --workload pingpong --backend opncl          | did you mean 'opencl'
            run --workload pingpong --threads 0              | --threads: threads: expected
            run --workload pingpong --loggops Q=1            | --loggops: loggops.Q: unknown setting
            run --workload pingpong --machine fronteir       | did you mean 'frontier'?
            run --machine lumi --loggops L=1                 | add --network loggops
            run --workload pingpong --json no/such/r.json    | does not exist
            run --workload pingpong --json .                 | it is a directory
            machines summt                                   | did you mean 'summit'?
            workloads incats                                 | did you mean 'incast'?
            devices all                                      | unexpected argument 'all'
            phold --lps 8                                    | --end is required
            run --workload pingpong --json --queit           | expected FILE after it, but found the option '--queit'
            run --workload pingpong --np 2                   | did you mean '-np'?
            run -n2 /bin/sh                                  | put it last, as in: -- /bin/sh
            --versoin                                        | did you mean '--version'?
            phold --lps 8 --end 5 --remote 2                 | --remote: remote: expected a number from 0 to 1
            phold --lps 8 --end 5 --lookahead 0              | --lookahead: lookahead: expected a number from
            """)
    void isExitTwoWithAMessageAndNoStackTrace(String line, String message) {
        Invocation call = Invocation.of(line);
        assertThat(call.err()).startsWith("rankwarp: ").contains(message).doesNotContain("\tat ");
        assertThat(call.exitCode()).isEqualTo(2);
        assertThat(call.out()).isEmpty();
    }
}

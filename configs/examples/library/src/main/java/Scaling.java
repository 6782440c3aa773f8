import org.rankwarp.Result;
import org.rankwarp.Settings;
import org.rankwarp.Simulation;

void main() {
    Settings allreduce = Settings.empty().with("workload", "allreduce").with("workload.size", "8B");
    for (int ranks = 16; ranks <= 65_536; ranks *= 16) {
        Result result = Simulation.of(allreduce.with("ranks", ranks)).run();
        IO.println(ranks + " ranks: " + result.endTimePs() / 1e6 + " us");
    }
}

package org.rankwarp.internal.mpi.process;

import java.util.function.IntUnaryOperator;
import org.rankwarp.internal.mpi.collective.ScheduleStep;
import org.rankwarp.internal.mpi.collective.Steps;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.rank.MpiEvent;

/** One member's way through a collective's schedule, as a request. It moves sizes, and no values. */
public class ScheduleRun extends Request {
    private final Stepper stepper;

    /**
     * @param processOf the number in the universe of each member
     * @param context positive, and the same on all members
     * @param instance tells this collective from others that run in the same context; not negative
     */
    public ScheduleRun(
            RankProcess process, Steps schedule, int member, IntUnaryOperator processOf, int context, int instance) {
        stepper = new Stepper(process.driver(), schedule, member, processOf, context, instance);
    }

    /** Call it once: in the program after {@link RankProcess#settle}, or in a completion action. */
    public final void start(RankProcess process) {
        stepper.handle = process.driver().register(stepper);
        stepper.undone = 1;
        if (stepper.operationDone(process, process.actingPs())) {
            process.driver().unregister(stepper.handle);
        }
    }

    private final class Stepper implements Signalled, ScheduleStep {
        private final ProcessDriver driver;
        private final Steps schedule;
        private final int member;
        private final IntUnaryOperator processOf;
        private final int context;
        private final int instance;
        private int handle;
        private int nextStep;
        private int undone;

        Stepper(
                ProcessDriver driver,
                Steps schedule,
                int member,
                IntUnaryOperator processOf,
                int context,
                int instance) {
            this.driver = driver;
            this.schedule = schedule;
            this.member = member;
            this.processOf = processOf;
            this.context = context;
            this.instance = instance;
        }

        @Override
        public boolean operationDone(RankProcess process, long donePs) {
            if (--undone > 0) {
                return false;
            }
            int stepCount = schedule.stepCount(member);
            while (undone == 0 && nextStep < stepCount) {
                schedule.describeStep(member, nextStep++, this);
            }
            if (undone > 0) {
                return false;
            }
            complete(process);
            return true;
        }

        @Override
        public void send(int peer, long sizeBytes) {
            release(MpiEvent.SEND, processOf.applyAsInt(peer), sizeBytes);
        }

        @Override
        public void sendBlocking(int peer, long sizeBytes) {
            release(MpiEvent.SEND | (int) MpiEvent.BLOCKING, processOf.applyAsInt(peer), sizeBytes);
        }

        @Override
        public void receive(int peer, long sizeBytes) {
            release(MpiEvent.RECEIVE, processOf.applyAsInt(peer), sizeBytes);
        }

        @Override
        public void reduce(long sizeBytes) {
            long durationPs = driver.universe().reduction().timePs(sizeBytes);
            if (durationPs > 0) {
                release(MpiEvent.COMPUTE, Entry.ANY, durationPs);
            }
        }

        private void release(int kind, int peer, long amount) {
            undone++;
            driver.release(MpiEvent.operation(kind, handle, 0, 0), peer, amount, instance, context);
        }
    }
}

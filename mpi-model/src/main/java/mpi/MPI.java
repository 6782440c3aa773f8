package mpi;

import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.Errors;
import org.rankwarp.internal.mpi.datatype.Predefined;
import org.rankwarp.internal.mpi.reduction.PredefinedOperator;

/** The predefined objects, and the calls that belong to no object. All ranks share them, so they hold no state. */
@SuppressWarnings("checkstyle:ConstantName") // Open MPI names its pair structs in lower case.
public final class MPI extends EnvironmentFunctions {
    public static final Intracomm COMM_WORLD = new Intracomm(Communicator.WORLD);
    public static final Intracomm COMM_SELF = new Intracomm(Communicator.SELF);
    public static final Request REQUEST_NULL = new Request(0x2c000000);
    public static final Group GROUP_EMPTY = new Group(0x48000000);
    public static final Info INFO_ENV = new Info(0x5c000001);
    public static final Info INFO_NULL = new Info(0x1c000000);
    public static final Errhandler ERRORS_ARE_FATAL = new Errhandler(Errors.ARE_FATAL);
    public static final Errhandler ERRORS_RETURN = new Errhandler(Errors.RETURN);

    public static final Op MAX = new Op(PredefinedOperator.MAX.handle());
    public static final Op MIN = new Op(PredefinedOperator.MIN.handle());
    public static final Op SUM = new Op(PredefinedOperator.SUM.handle());
    public static final Op PROD = new Op(PredefinedOperator.PROD.handle());
    public static final Op LAND = new Op(PredefinedOperator.LAND.handle());
    public static final Op BAND = new Op(PredefinedOperator.BAND.handle());
    public static final Op LOR = new Op(PredefinedOperator.LOR.handle());
    public static final Op BOR = new Op(PredefinedOperator.BOR.handle());
    public static final Op LXOR = new Op(PredefinedOperator.LXOR.handle());
    public static final Op BXOR = new Op(PredefinedOperator.BXOR.handle());
    public static final Op MINLOC = new Op(PredefinedOperator.MINLOC.handle());
    public static final Op MAXLOC = new Op(PredefinedOperator.MAXLOC.handle());
    public static final Op REPLACE = new Op(PredefinedOperator.REPLACE.handle());
    public static final Op NO_OP = new Op(PredefinedOperator.NO_OP.handle());

    public static final Datatype DATATYPE_NULL = new Datatype(0x0c000000);
    public static final Datatype BYTE = new Datatype(Predefined.UINT8_T);
    public static final Datatype CHAR = new Datatype(Predefined.UINT16_T);
    public static final Datatype SHORT = new Datatype(Predefined.INT16_T);
    public static final Datatype BOOLEAN = new Datatype(Predefined.UNSIGNED_CHAR);
    public static final Datatype INT = new Datatype(Predefined.INT32_T);
    public static final Datatype LONG = new Datatype(Predefined.INT64_T);
    public static final Datatype FLOAT = new Datatype(Predefined.FLOAT);
    public static final Datatype DOUBLE = new Datatype(Predefined.DOUBLE);
    public static final Datatype PACKED = new Datatype(Predefined.PACKED);
    public static final Datatype FLOAT_COMPLEX = new Datatype(Predefined.C_FLOAT_COMPLEX);
    public static final Datatype DOUBLE_COMPLEX = new Datatype(Predefined.C_DOUBLE_COMPLEX);
    public static final Datatype INT2 = new Datatype(Predefined.TWO_INT);
    public static final Datatype SHORT_INT = new Datatype(Predefined.SHORT_INT);
    public static final Datatype LONG_INT = new Datatype(Predefined.LONG_INT);
    public static final Datatype FLOAT_INT = new Datatype(Predefined.FLOAT_INT);
    public static final Datatype DOUBLE_INT = new Datatype(Predefined.DOUBLE_INT);
    public static final Datatype LB = new Datatype(Predefined.LB);
    public static final Datatype UB = new Datatype(Predefined.UB);

    public static final Int2 int2 = new Int2();
    public static final ShortInt shortInt = new ShortInt();
    public static final LongInt longInt = new LongInt();
    public static final FloatInt floatInt = new FloatInt();
    public static final DoubleInt doubleInt = new DoubleInt();
}

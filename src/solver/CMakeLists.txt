hannan_folder(USES cuda learners rational HEADERS checkpoint.h computed.h oracle.h solve.h solve_many.h verify.h)

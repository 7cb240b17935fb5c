hannan_folder(USES learners matrix rational
              HEADERS checkpoint.h computed.h oracle.h solve.h solve_many.h verify.h)

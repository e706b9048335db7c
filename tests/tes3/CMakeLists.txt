farshore_test(tes3 farshore_tes3)

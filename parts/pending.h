/* Parts of the design that may not be linked in yet. */
#pragma weak sc_command_screen
#pragma weak sc_command_demo
#pragma weak sc_command_compare
#pragma weak sc_command_curve
#pragma weak sc_command_revisit
#pragma weak sc_command_describe
#pragma weak sc_command_convert
#pragma weak sc_command_merge
#pragma weak sc_command_lesson
#pragma weak sc_command_quiz

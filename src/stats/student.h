/* Student's t distribution. */
#ifndef KINDEX_STUDENT_H
#define KINDEX_STUDENT_H

/* The t that is exceeded, on either side, with probability `alpha`. The degrees of freedom need not
 * be whole, and may be INFINITY. */
double student_critical(double alpha, double df);

#endif

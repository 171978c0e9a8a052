/* The range, mean and spread of numbers that come one at a time. */
#ifndef LSE_NUMERIC_SUMMARY_H
#define LSE_NUMERIC_SUMMARY_H

/* Starts zeroed. */
typedef struct {
    double weight, mean;
    double squares; /* about the mean */
    double low, high;
} lse_summary;

/* Welford's update, which loses no digits to a large mean. The weight must be above 0. */
static inline void lse_summary_add(lse_summary *summary, double value, double weight) {
    double step = value - summary->mean;
    summary->low = summary->weight == 0 || value < summary->low ? value : summary->low;
    summary->high = summary->weight == 0 || value > summary->high ? value : summary->high;
    summary->weight += weight;
    summary->mean += step * (weight / summary->weight);
    summary->squares += weight * step * (value - summary->mean);
}

/* Of the numbers themselves, not of a population that they were drawn from. */
static inline double lse_summary_variance(const lse_summary *summary) {
    return summary->squares / summary->weight;
}

#endif

/* Walks over one two-player round, for all of a seat's hands at once. `graph.py` lays out the data.
 *
 * One seat is the walker. `rival` is, for each of the other's hands, the chance that it was dealt
 * and has bid so. A walk adds to `out` what each of the walker's hands scores, +1 for a win and -1
 * for a loss, weighted by those chances.
 */

#include <math.h>
#include <stdint.h>

#define LANES 8
#define MOST_HELD 6
#define CALL 0
#define EACH(i, count) for (int i = 0; i < (count); i++)

/* How often a move that no hand uses is tried again: less for each such move in a row. */
#define RETRY 0.1f
#define RETRY_DECAY 0.85f
#define RETRY_ALWAYS 0.004f
/* What is kept of a negative regret at each visit, at the node of one run of bids and at a shared
 * node, which has many visits. */
#define FORGIVE_OWN 0.85f
#define FORGIVE_SHARED 0.998f
/* What bids that the walker never makes still count for, in shared nodes and towards new nodes. */
#define OFF_PATH 0.02f
#define TRAFFIC_OFF_PATH 0.005f
/* How often the rival slips into an odd bid, and what that counts for. */
#define SLIPS 0.02f
#define SLIP_WEIGHT 0.005f

/* A figure for each of eight hands, which is as many as AVX2 holds.
 * A seat's hands fill `width` of these, padded with zeros. */
typedef float Hands __attribute__((vector_size(4 * LANES)));
typedef int32_t Mask __attribute__((vector_size(4 * LANES)));

typedef struct {
    int32_t seat, standing, shared, first_edge, edges, first_row;
} Node;

typedef struct {
    /* `used` says whether any hand makes the move, and `traffic` how much play has gone that way. */
    int32_t move, child, used;
    float traffic;
} Edge;

typedef struct {
    Node *nodes;
    Edge *edges;
    /* For each edge: its regrets, and its weight in the strategy that is kept. */
    Hands *regrets, *weights;
    /* As in `Ladder`. */
    Hands *dealt[2], *held[2], *truth[2];
    int32_t *quantities;
    /* `work` counts the rows of hands gone through, as a measure of time that every machine shares. */
    uint64_t random, work;
    int32_t width[2], walker, iterations;
    /* Bids less likely than `cut` are sampled while solving, and cut off while measuring. */
    float cut, regret_weight, strategy_weight;
} Round;

static const Hands ZERO;

static inline Hands where(Mask mask, Hands values) { return (Hands)(mask & (Mask)values); }
static inline Hands larger(Hands a, Hands b) { return where(a > b, a) + where(a <= b, b); }

static inline float sum(Hands values) {
    float total = 0;
    EACH(lane, LANES) total += values[lane];
    return total;
}

/* Sets `out` to the products, and returns their sum. */
static inline float multiply(int width, const Hands *a, const Hands *b, Hands *out) {
    Hands total = ZERO;
    EACH(i, width) total += out[i] = a[i] * b[i];
    return sum(total);
}

static inline float uniform(Round *round) {
    round->random = round->random * 6364136223846793005u + 1442695040888963407u;
    return (round->random >> 40) / 16777216.0f;
}

/* Adds the scores of a call by the node's seat. */
static void add_call(const Round *round, const Node *node, const Hands *rival, Hands *out) {
    int me = round->walker, mine = round->width[me], theirs = round->width[!me];
    const Hands *my_count = round->held[me] + node->standing * mine;
    const Hands *their_count = round->held[!me] + node->standing * theirs;
    Hands by_count[MOST_HELD + 1] = {0};
    float chances[MOST_HELD + 1], total = 0, scores[MOST_HELD + 1];
    EACH(i, theirs) EACH(n, MOST_HELD + 1) by_count[n] += where(their_count[i] == (float)n, rival[i]);
    EACH(n, MOST_HELD + 1) chances[n] = total += sum(by_count[n]);
    EACH(own, MOST_HELD + 1) {
        int too_few = round->quantities[node->standing] - own - 1;
        float lie = too_few < 0 ? 0 : too_few > MOST_HELD ? total : chances[too_few];
        scores[own] = node->seat == me ? 2 * lie - total : total - 2 * lie;
    }
    EACH(i, mine) {
        Hands score = out[i];
        EACH(n, MOST_HELD + 1) score += where(my_count[i] == (float)n, ZERO + scores[n]);
        out[i] = score;
    }
}

/* ---- Solving, by counterfactual regret minimisation ----
 *
 * `own` is, for each of the walker's hands, the chance that it would have bid so. `own_chance` and
 * `rival_chance` are each seat's chance over all its hands.
 */

static void learn(Round *round, const Node *node, const Hands *own, float own_chance,
                  const Hands *rival, float rival_chance, Hands *out);

/* A hand makes each move in proportion to its regret. With no regrets it makes the first move. */
static inline Hands regret_for(const Hands *regrets, int edge, int width, int i) {
    Hands regret = regrets[edge * width + i];
    return where(regret > 0, regret) + (edge ? 0 : 1e-15f);
}

/* Sets `out` to what turns each hand's regrets into chances. */
static void regret_scale(const Round *round, const Node *node, Hands *out) {
    int width = round->width[node->seat];
    const Hands *regrets = round->regrets + node->first_row;
    EACH(i, width) out[i] = ZERO;
    EACH(e, node->edges) {
        if (e && !round->edges[node->first_edge + e].used) continue;
        EACH(i, width) out[i] += regret_for(regrets, e, width, i);
    }
    EACH(i, width) out[i] = 1 / out[i];
}

/* Tries every move in use, and now and then the others, and adds to their regrets. */
static void learn_own_turn(Round *round, const Node *node, const Hands *own, const Hands *rival,
                           float rival_chance, Hands *out) {
    int width = round->width[node->seat], tried[node->edges], count = 0;
    Edge *edges = round->edges + node->first_edge;
    Hands *regrets = round->regrets + node->first_row, *dealt = round->dealt[node->seat];
    Hands scale[width], share[width], next[width], mean[width], scores[node->edges][width];
    float retry = RETRY, strategy_weight = round->strategy_weight;
    regret_scale(round, node, scale);
    EACH(i, width) mean[i] = ZERO;
    EACH(e, node->edges) {
        Edge *edge = edges + e;
        float how_often = 1;
        if (e && !edge->used) how_often = RETRY_ALWAYS + (retry *= RETRY_DECAY);
        else retry = RETRY;
        if (how_often < 1 && uniform(round) > how_often) continue;
        Hands *score = scores[count], total = ZERO;
        EACH(i, width) {
            share[i] = regret_for(regrets, e, width, i) * scale[i];
            next[i] = own[i] * share[i];
            total += next[i] * dealt[i];
            score[i] = ZERO;
        }
        if (edge->move == CALL) {
            add_call(round, node, rival, score);
        } else {
            float chance = sum(total);
            edge->traffic += (chance + TRAFFIC_OFF_PATH) * rival_chance;
            round->strategy_weight = strategy_weight / how_often;
            learn(round, round->nodes + edge->child, next, chance, rival, rival_chance, score);
        }
        EACH(i, width) mean[i] += share[i] * score[i];
        tried[count++] = e;
    }
    round->strategy_weight = strategy_weight;
    round->work += count * width;

    /* Many runs of bids lead to a shared node, and each counts as much as the walker plays it. */
    EACH(i, width) scale[i] = round->regret_weight * (node->shared ? own[i] + OFF_PATH : ZERO + 1);
    float forgive = node->shared ? FORGIVE_SHARED : FORGIVE_OWN;
    EACH(n, count) {
        Hands *row = regrets + tried[n] * width, used = ZERO;
        EACH(i, width) {
            Hands regret = row[i] + scale[i] * (scores[n][i] - mean[i]);
            /* The padding must stay zero: `used` ignores it, so it could grow to infinity. */
            row[i] = where(dealt[i] > 0, larger(regret, regret * forgive));
            used += where(regret > 0, dealt[i]);
        }
        edges[tried[n]].used = sum(used) > 0;
    }
    EACH(i, width) out[i] += mean[i];
}

/* Practises against a bid that the rival may never make, taken to come mostly from hands that make
 * it likely. What comes of it is not passed up, so it does not change what the other moves score. */
static void learn_from_slip(Round *round, const Node *node, const Hands *own, float own_chance,
                            const Hands *rival, float rival_chance) {
    float lot = uniform(round);
    const Edge *edge = round->edges + node->first_edge + (int)(lot * lot * node->edges);
    if (edge->move == CALL) return;
    int width = round->width[node->seat];
    const Hands *truth = round->truth[node->seat] + edge->move * width;
    Hands likely[width], next[width], unused[round->width[round->walker]];
    EACH(i, width) likely[i] = rival[i] + 0.2f * rival_chance * round->dealt[node->seat][i];
    EACH(i, width) next[i] = SLIP_WEIGHT * (truth[i] + 0.01f);
    EACH(i, round->width[round->walker]) unused[i] = ZERO;
    float chance = multiply(width, likely, next, next);
    learn(round, round->nodes + edge->child, own, own_chance, next, chance, unused);
}

/* Adds to the rival's kept strategy. Follows its likely bids, and a sample of the others. */
static void learn_rivals_turn(Round *round, const Node *node, const Hands *own, float own_chance,
                              const Hands *rival, float rival_chance, Hands *out) {
    int width = round->width[node->seat];
    Hands *regrets = round->regrets + node->first_row, *weights = round->weights + node->first_row;
    Hands scale[width], kept[width], next[width], *dealt = round->dealt[node->seat];
    regret_scale(round, node, scale);
    float weight = round->strategy_weight * (node->shared ? own_chance + OFF_PATH / 2 : 1);
    /* The small part gives a strategy to hands that never come here. */
    EACH(i, width) kept[i] = weight * (rival[i] + 1e-4f * rival_chance * dealt[i]);
    float enough = fminf(round->cut / sqrtf(own_chance + 1e-6f), 0.8f * rival_chance);
    float lot = uniform(round);
    EACH(e, node->edges) {
        Edge *edge = round->edges + node->first_edge + e;
        if (e && !edge->used) continue;
        Hands total = ZERO;
        EACH(i, width) {
            Hands share = regret_for(regrets, e, width, i) * scale[i];
            weights[e * width + i] += share * kept[i];
            total += next[i] = share * rival[i];
        }
        round->work += width;
        if (edge->move == CALL) {
            add_call(round, node, next, out);
            continue;
        }
        float chance = sum(total);
        edge->traffic += (own_chance + TRAFFIC_OFF_PATH) * chance;
        if (chance < enough) {
            if ((lot -= chance / enough) >= 0) continue;
            lot += 1;
            EACH(i, width) next[i] *= enough / chance;
            chance = enough;
        }
        learn(round, round->nodes + edge->child, own, own_chance, next, chance, out);
    }
    if (uniform(round) < SLIPS * (1 + 20 * own_chance))
        learn_from_slip(round, node, own, own_chance, rival, rival_chance);
}

static void learn(Round *round, const Node *node, const Hands *own, float own_chance,
                  const Hands *rival, float rival_chance, Hands *out) {
    /* Coming to a node takes about as long as this many rows. */
    round->work += 40;
    if (node->seat == round->walker) learn_own_turn(round, node, own, rival, rival_chance, out);
    else learn_rivals_turn(round, node, own, own_chance, rival, rival_chance, out);
}

/* Goes on until so much work has been done in all. Later iterations count for more. */
void iterate(Round *round, uint64_t work) {
    while (round->work < work) {
        round->regret_weight = ++round->iterations;
        round->strategy_weight = round->regret_weight * round->regret_weight;
        EACH(seat, 2) {
            Hands own[round->width[seat]], out[round->width[seat]];
            EACH(i, round->width[seat]) own[i] = ZERO + 1, out[i] = ZERO;
            round->walker = seat;
            learn(round, round->nodes, own, 1, round->dealt[!seat], 1, out);
        }
    }
}

/* ---- Measuring the strategy in `weights`, which must add up to 1 for each hand ---- */

/* Returns seat 0's score if both play by the strategy. `reach` is like `rival`, for each seat. */
static double play(const Round *round, const Node *node, const Hands *reach[2], float waiting) {
    int seat = node->seat, width = round->width[seat];
    double score = 0;
    EACH(e, node->edges) {
        const Edge *edge = round->edges + node->first_edge + e;
        if (!edge->used) continue;
        Hands next[width], scores[round->width[0]];
        float chance = multiply(width, reach[seat], round->weights + node->first_row + e * width, next);
        const Hands *after[2] = {seat ? reach[0] : next, seat ? next : reach[1]};
        if (edge->move == CALL) {
            EACH(i, round->width[0]) scores[i] = ZERO;
            add_call(round, node, after[1], scores);
            score += multiply(round->width[0], after[0], scores, scores);
        } else if (chance * waiting > round->cut) {
            score += play(round, round->nodes + edge->child, after, chance);
        }
    }
    return score;
}

double self_play(Round *round) {
    round->walker = 0;
    return play(round, round->nodes, (const Hands *[]){round->dealt[0], round->dealt[1]}, 1);
}

static void respond(const Round *round, const Node *node, const Hands *rival, float chance,
                    Hands *least, Hands *most);

/* Sets bounds on what the walker scores when the rival is to move. The raises are not looked into
 * if no hand could do better than `to_beat`, even by winning after them all. */
static void await_rival(const Round *round, const Node *node, const Hands *rival, float chance,
                        const Hands *to_beat, Hands *least, Hands *most) {
    int mine = round->width[round->walker], width = round->width[node->seat];
    const Edge *edges = round->edges + node->first_edge;
    const Hands *shares = round->weights + node->first_row;
    Hands next[width], hope = ZERO;
    int may_call = edges->move == CALL;
    EACH(i, mine) least[i] = ZERO;
    if (may_call) {
        chance -= multiply(width, rival, shares, next);
        add_call(round, node, next, least);
    }
    EACH(i, mine) {
        most[i] = least[i];
        hope += where(least[i] + chance > to_beat[i], round->dealt[round->walker][i]);
    }
    if (sum(hope) == 0) {
        EACH(i, mine) least[i] = most[i] = to_beat[i];
        return;
    }
    for (int e = may_call; e < node->edges; e++) {
        chance = edges[e].used ? multiply(width, rival, shares + e * width, next) : 0;
        if (chance > 0) respond(round, round->nodes + edges[e].child, next, chance, least, most);
    }
}

/* Adds bounds on what the walker's best move scores. Where the rival's bids are less likely than
 * `cut`, that is at least what a call scores, and at most a sure win. */
static void respond(const Round *round, const Node *node, const Hands *rival, float chance,
                    Hands *least, Hands *most) {
    int mine = round->width[round->walker];
    Hands best_least[mine], best_most[mine], low[mine], high[mine];
    EACH(i, mine) best_least[i] = best_most[i] = ZERO - chance;
    EACH(e, node->edges) {
        const Edge *edge = round->edges + node->first_edge + e;
        if (edge->move == CALL) {
            EACH(i, mine) low[i] = ZERO;
            add_call(round, node, rival, low);
            EACH(i, mine) high[i] = low[i];
        } else if (chance < round->cut) {
            EACH(i, mine) best_most[i] = ZERO + chance;
            break;
        } else {
            await_rival(round, round->nodes + edge->child, rival, chance, best_least, low, high);
        }
        EACH(i, mine) best_least[i] = larger(best_least[i], low[i]);
        EACH(i, mine) best_most[i] = larger(best_most[i], high[i]);
    }
    EACH(i, mine) least[i] += best_least[i], most[i] += best_most[i];
}

/* Writes the least and the most that a best response in this seat scores. */
void best_response(Round *round, int seat, float *bounds) {
    int mine = round->width[seat];
    Hands least[mine], most[mine], lost[mine];
    EACH(i, mine) least[i] = most[i] = ZERO, lost[i] = ZERO - 1;
    round->walker = seat;
    if (seat == 0) respond(round, round->nodes, round->dealt[1], 1, least, most);
    else await_rival(round, round->nodes, round->dealt[0], 1, lost, least, most);
    bounds[0] = multiply(mine, least, round->dealt[seat], least);
    bounds[1] = multiply(mine, most, round->dealt[seat], most);
}

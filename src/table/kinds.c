#include "table/kinds.h"

#include "base/number.h"
#include "base/words.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

lse_kind lse_text_kind(const char *field) {
    if (!*field)
        return LSE_BLANK;
    if (isdigit((unsigned char)*field))
        return LSE_CODE;
    const char *digit = field;
    while (*digit && !isdigit((unsigned char)*digit))
        digit++;
    if (!*digit)
        return LSE_PROSE;
    /* A space or two, as in Specimen 3 or Mon 1 Mar 2026, but no sentence and no "n = 5". */
    size_t spaces = 0;
    for (const char *at = field; at < digit; at++)
        spaces += *at == ' ';
    bool sentence = spaces > 2 || strstr(field, ": ") || strstr(field, " =") || strstr(field, "n=");
    return sentence && !lse_starts_like_number(field) ? LSE_PROSE : LSE_CODE;
}

lse_kind lse_kind_of_field(const char *field) {
    return lse_is_number(lse_uncensored(field)) ? LSE_NUMBER : lse_text_kind(field);
}

bool lse_is_outcome(const char *field) {
    return lse_word_means_missing(field) ||
           lse_word_among(field, LSE_WORDS("ok", "done", "failed", "pending", "planned", "excluded",
                                           "cancelled"));
}

const char *lse_after_example(const char *text) {
    static const char *const words[] = {
        "example",  "e.g",     "eg",        "sample row", "sample entry", "dummy",
        "Beispiel", "Bsp",     "z.B",       "z. B",       "exemple",      "ejemplo",
        "esempio",  "exemplo", "voorbeeld", "exempel",    "пример",       "記入例",
        "示例",     "例",      "예시",      NULL};
    text += strspn(text, "([<*-# ");
    for (const char *const *word = words; *word; word++) {
        const char *rest = lse_name_skip(text, *word);
        /* EG is ethylene glycol. */
        if (rest && strchr(" .,:;)]>*-", *rest) && strncmp(text, "EG", 2) != 0)
            return rest + strspn(rest, " .,:;()[]>*-");
    }
    return NULL;
}

/* In lower case, each between spaces. These words only lend weight: a summary in a language that is
 * not here is known by its arithmetic. */
static const char statistics[] =
    " mean means average averages avg median stdev stddev stdevp stderr deviation variance sum "
    "total"
    " totals subtotal count minimum maximum rsd cov cpk ppk lsl usl statistics summary overall"
    " highest lowest confidence uncertainty iqr"
    " mittelwert durchschnitt standardabweichung stabw stdabw abweichung varianz summe gesamt "
    "insgesamt anzahl"
    " gesamtergebnis spannweite variationskoeffizient moyenne médiane écart ecart somme promedio"
    " média mediana desviación desviacion desvío desvio deviazione varianza suma soma somma totale"
    " mínimo máximo minimo massimo gemiddelde mediaan standaarddeviatie standaardafwijking totaal"
    " medelvärde standardavvikelse summa gennemsnit gjennomsnitt keskiarvo keskihajonta mediaani"
    " yhteensä średnia odchylenie razem průměr odchylka celkem átlag szórás összesen ortalama sapma"
    " toplam среднее медиана отклонение ско сумма итого всего минимум максимум 平均 平均值 平均値"
    " 标准差 標準差 标准偏差 標準偏差 中位数 中央値 合计 合計 总计 最大值 最小值 最大値 最小値 평균"
    " 표준편차 합계 x̄ ";
static const char shorthands[] =
    " min max sd std dev s n x σ µ μ ø ν σx se sem cv ci sigma var range ave av mw mittel media "
    "medel moy "
    "som"
    " standard error coefficient variation limit spec target nominal tolerance мин макс 最大 最小 ";
/* Words that go with those and say nothing alone. */
static const char fillers[] = " of the all grand value values st type de estándar padrão abw upper"
                              " lower rel relative arithmetic sample стандартное значение ";

/* Copies the next run of letters in lower case, between spaces. False if there is none. */
static bool next_word(const char **text, char *word, size_t size) {
    size_t used = 1;
    word[0] = ' ';
    for (size_t step; **text; *text += step) {
        uint32_t c = (unsigned char)**text;
        step = c < 0x80 ? 1 : lse_utf8_decode(*text, 4, &c);
        step += !step;
        utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)c);
        bool letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ME;
        bool abbreviated =
            c == '.' && used <= 3 && (*text)[1] && (!(*text)[2] || (*text)[2] == '.');
        if (!letter && used > 1 && !abbreviated) /* S.D. is sd */
            break;
        if (letter && used + 6 < size)
            used += (size_t)utf8proc_encode_char(utf8proc_tolower((utf8proc_int32_t)c),
                                                 (utf8proc_uint8_t *)word + used);
    }
    memcpy(word + used, " ", 2);
    return used > 1;
}

lse_naming lse_statistic_naming(const char *label) {
    enum { LONGEST_LABEL = 60 };
    size_t plain = 0, short_ones = 0, letters = 0, others = 0;
    if (strnlen(label, LONGEST_LABEL) == LONGEST_LABEL)
        return LSE_NO_STATISTIC;
    char word[LONGEST_LABEL];
    for (const char *at = label; next_word(&at, word, sizeof word);) {
        if (strstr(statistics, word))
            plain++;
        else if (!strstr(shorthands, word))
            others += !strstr(fillers, word);
        else if (strlen(word) == 3)
            letters++;
        else
            short_ones++;
    }
    if (others)
        return plain || short_ones ? LSE_HINTS_STATISTIC : LSE_NO_STATISTIC;
    if (plain || short_ones > 1)
        return LSE_IS_STATISTIC;
    /* S1 and Std 2 are specimens, but not 95% CI or 3 SD. */
    if (lse_text_kind(label) == LSE_CODE && !(short_ones && lse_starts_like_number(label)))
        return short_ones ? LSE_HINTS_STATISTIC : LSE_NO_STATISTIC;
    return short_ones || letters ? LSE_MAY_BE_STATISTIC : LSE_NO_STATISTIC;
}

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const short = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** To three figures, or whole. Null stands for infinity. */
export function number(value: number | null): string {
  if (value === null) return "∞";
  if (Math.abs(value) < 1e-4) return "0";
  return (Math.abs(value) >= 100 ? whole : short).format(value);
}

const mostFigures = 9; // which tell any two floats apart

/**
 * A value that a brain read. It has figures enough to differ from each of `others` that it is not
 * equal to, and never passes for a round number.
 */
export function precise(value: number | null, others: (number | null)[] = []): string {
  if (value === null) return "∞";
  const misleads = (figures: number) => {
    const shown = value.toPrecision(figures);
    if (Number(shown) === value) return false;
    const isAlike = (other: number | null) =>
      other !== value && other?.toPrecision(figures) === shown;
    return /0(e.*)?$/.test(shown) || others.some(isAlike);
  };
  let figures = Math.min(Math.max(Math.ceil(Math.log10(Math.abs(value))), 3), mostFigures);
  while (figures < mostFigures && misleads(figures)) ++figures;
  return value.toLocaleString("en", { maximumSignificantDigits: figures });
}

/** "1:05.3". */
export function clock(seconds: number): string {
  const tenths = Math.floor(seconds * 10 + 1e-6);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

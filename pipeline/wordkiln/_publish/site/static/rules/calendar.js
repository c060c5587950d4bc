// Which puzzle is current. A day is {date, number, opens, closes, puzzles}, with Unix times in
// milliseconds, so the player's time zone plays no part.

import { dateText, t } from "./text.js";

const SECONDS_IN_DAY = 86_400;

export class Calendar {
  /** `days` are in order. */
  constructor(days) {
    this.days = days;
  }

  current(now) {
    return this.days.find((day) => day.opens <= now && now < day.closes) ?? null;
  }

  next(now) {
    return this.days.find((day) => now < day.opens) ?? null;
  }

  /** The days that have begun, the oldest first. */
  opened(now) {
    return this.days.filter((day) => day.opens <= now);
  }
}

/** A span of time as 07:05:09, with whole days in front. */
export function countdown(milliseconds) {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  const days = Math.floor(seconds / SECONDS_IN_DAY);
  const clock = new Date((seconds % SECONDS_IN_DAY) * 1000).toISOString().slice(11, 19);
  return days ? t("{days}d {clock}", { days, clock }) : clock;
}

/** A day's start in UTC, with the hour unless puzzles last from midnight to midnight. */
export const dayName = (day) => dateText(day.opens, day.date.includes("T"));

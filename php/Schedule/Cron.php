<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Schedule;

use Cron\CronExpression;
use Cron\FieldFactory;

/**
 * A cron expression in a time zone. The library only ever sees UTC: in a zone, it would run `30 2 * * *` twice when
 * the clocks go back.
 */
final readonly class Cron
{
    private function __construct(
        private CronExpression $expression,
        private WallClock $clock,
    ) {}

    /** @return ?self null if it is no expression, or one that never comes true, such as 30 February */
    public static function parse(string $text, WallClock $clock, int $now): ?self
    {
        try {
            // `?` means the same, but beside an impossible day it trips the library.
            $expression = new CronExpression(strtr(trim($text), from: '?', to: '*'));
            self::spellOut($expression, CronExpression::MINUTE, count: 60, seconds: 60);
            self::spellOut($expression, CronExpression::HOUR, count: 24, seconds: 3600);
            $cron = new self($expression, $clock);
            $cron->after($now);

            return $cron;
        } catch (\InvalidArgumentException|\RuntimeException) {
            return null;
        }
    }

    public function after(int $moment): int
    {
        if ($this->expression->getExpression(CronExpression::HOUR) !== '*') {
            return $this->clock->firstReaching($this->readingAfter($this->clock->furthestReading($moment)));
        }

        // What runs in every hour keeps its pace: it runs in the extra hour too, and owes nothing for the missing one.
        $from = $moment + 1;
        while (true) {
            $reading = $this->clock->reading($from);
            $next = $from + $this->readingAfter($reading - 1) - $reading;
            $from = $this->clock->firstChange($from, $next);
            if ($from === null) {
                return $next;
            }
        }
    }

    /** The library matches any list, but steps over runs of one that is not ascending, such as `45,15`. */
    private static function spellOut(CronExpression $expression, int $position, int $count, int $seconds): void
    {
        $field = (new FieldFactory())->getField($position);
        $values = [];
        foreach (explode(',', (string) $expression->getExpression($position)) as $entry) {
            $fits = static fn(int $value): bool => $field->isSatisfiedBy(
                new \DateTime('@' . ($value * $seconds)),
                $entry,
                false,
            );
            $meant = array_filter(range(0, $count - 1), $fits);
            $values += $meant === [] ? throw new \InvalidArgumentException("{$entry} is never true") : $meant;
        }
        ksort($values);
        $expression->setPart($position, count($values) === $count ? '*' : implode(',', $values));
    }

    private function readingAfter(int $reading): int
    {
        return $this->expression->getNextRunDate(new \DateTime("@{$reading}"), timeZone: 'UTC')->getTimestamp();
    }
}

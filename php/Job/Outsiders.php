<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

/** Those who read about a job outside the shop: in a mail, or as the sender of a push. */
final class Outsiders
{
    /** The path of a file that is named after the job means nothing to them. */
    public static function message(Job $job, string $message): string
    {
        $file = $job->plan?->stored['file'] ?? '';

        return str_contains($file, $job->id) ? str_replace($file, replace: 'the file', subject: $message) : $message;
    }
}

<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Event;

use Fujin\Shuttle\Alert\AlertKind;

/** Something needs a person. In a shop, it becomes a business event and an admin notification. */
final readonly class AlertRaised
{
    /**
     * @param string $name the profile's, or the file's for a job without a profile
     * @param string $message plain text, which may quote a file
     */
    public function __construct(
        public AlertKind $kind,
        public string $name,
        public string $message,
        public ?string $profileId,
        public ?string $jobId = null,
    ) {}

    public function title(): string
    {
        return "\"{$this->name}\" {$this->kind->headline()}";
    }
}

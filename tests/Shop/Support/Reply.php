<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Support;

use Fujin\Shuttle\Tests\Support\Json;
use PHPUnit\Framework\Assert;

/** An HTTP response. */
final readonly class Reply
{
    /** @param string $headers one a line */
    public function __construct(
        public int $status,
        public string $headers,
        public string $body,
    ) {}

    public function expect(int $status): self
    {
        Assert::assertSame($status, $this->status, substr($this->body, offset: 0, length: 2000));

        return $this;
    }

    /** @return array<array-key, mixed> */
    public function json(int $status = 200): array
    {
        return Json::decode($this->expect($status)->body);
    }

    public function errorCode(int $status): string
    {
        return $this->json($status)['errors'][0]['code'];
    }
}
